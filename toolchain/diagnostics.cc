#include "toolchain/diagnostics.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "toolchain/limits.h"

namespace smith {
namespace {

constexpr size_t kLongestShownLine = 400;
constexpr size_t kLongestMessage = 4000;
constexpr size_t kLongestQuotation = 200;

// Control characters would act on the user's terminal.
std::string Printable(std::string_view text) {
  std::string shown(text);
  for (char& c : shown) {
    if ((static_cast<uint8_t>(c) < ' ' && c != '\t') || c == '\x7f') c = '?';
  }
  return shown;
}

// Blanks as wide as `text`: tabs stay, and a UTF-8 character takes one column.
std::string BlanksUnder(std::string_view text) {
  std::string blanks;
  for (const char c : text) {
    if ((c & 0xc0) != 0x80) blanks += c == '\t' ? '\t' : ' ';
  }
  return blanks;
}

template <typename Integer>
std::string Digits(Integer value, int radix) {
  char digits[20];
  return {digits, std::to_chars(digits, std::end(digits), value, radix).ptr};
}

}  // namespace

bool Diagnostics::Error(Location location, std::string message) {
  if (full()) return false;
  if (errors_.size() == kMaxErrors) {
    location = kNowhere;
    message = Join({"stopping at the limit of ", Decimal(kMaxErrors), " errors"});
  }
  errors_.push_back(Describe(location, message));
  return false;
}

void Diagnostics::Warning(Location location, const std::string& message) {
  if (warnings_.size() == kMaxErrors) return;
  warnings_.push_back(Describe(location, message));
  warnings_.back().warning = true;
}

Diagnostic Diagnostics::Describe(Location location, const std::string& message) const {
  const Position position = sources_.Find(location);
  return {.file = std::string(position.file),
          .line = position.line,
          .column = position.column,
          .message = message.substr(0, kLongestMessage),
          .source_line = std::string(position.source_line.substr(0, kLongestShownLine))};
}

void Diagnostics::Rewind(Checkpoint checkpoint) {
  errors_.resize(checkpoint.errors);
  warnings_.resize(checkpoint.warnings);
}

bool Diagnostics::FileError(std::string_view path, std::string message) {
  Error(kNowhere, std::move(message));
  if (!full()) errors_.back().file = path;
  return false;
}

std::string Diagnostics::Where(Location location) const {
  const Position position = sources_.Find(location);
  return Join({position.file, ":", Decimal(position.line)});
}

const Source* Diagnostics::Load(Sources& sources, const std::string& path, Location use) {
  const Source* source = sources.Load(path);
  if (source != nullptr) return source;
  if (use == kNowhere) {
    FileError(path, Join({"cannot read it: ", sources.failure()}));
  } else {
    Error(use, Join({"cannot read ", Quote(path), ": ", sources.failure()}));
  }
  return nullptr;
}

bool Diagnostics::full() const { return errors_.size() > kMaxErrors; }

std::string Format(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file.empty() ? "smith" : Printable(diagnostic.file);
  if (diagnostic.line != 0) {
    text += Join({":", Decimal(diagnostic.line), ":", Decimal(diagnostic.column)});
  }
  text +=
      Join({diagnostic.warning ? ": warning: " : ": error: ", Printable(diagnostic.message), "\n"});
  const std::string_view line = diagnostic.source_line;
  if (line.empty()) return text;
  text += Join({Printable(line), "\n"});
  if (diagnostic.column - 1 <= line.size()) {
    text += Join({BlanksUnder(line.substr(0, diagnostic.column - 1)), "^\n"});
  }
  return text;
}

std::string Join(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

std::string Quote(std::string_view text) {
  // Text copied from a web page has these, and they look like blanks.
  if (text.size() <= kLongestQuotation && text.contains("\xc2\xa0")) {
    return Join({"'", text, "' (which holds a no-break space)"});
  }
  return Join(
      {"'", text.substr(0, kLongestQuotation), text.size() > kLongestQuotation ? "...'" : "'"});
}

std::string Decimal(int64_t value) { return Digits(value, 10); }

std::string Mebibytes(uint64_t bytes) { return Digits(bytes / kMebibyte, 10) + " MiB"; }

std::string Hex(uint64_t value) { return Join({"0x", Digits(value, 16)}); }

}  // namespace smith
