#include "toolchain/link/script_reader.h"

#include <array>
#include <charconv>

#include "toolchain/as/cursor.h"

namespace smith::link {
namespace {

enum ScriptChar : uint8_t { kInWord = 1, kInName = 2 };

constexpr std::array<uint8_t, 256> kScriptChars = [] {
  std::array<uint8_t, 256> classes{};
  for (int c = 0; c < 256; ++c) {
    if (std::string_view("*?[]!^-+/\\~").contains(c)) classes[c] = kInName;
    if (IsNamePart(c)) classes[c] = kInWord | kInName;
  }
  return classes;
}();

bool Belongs(char c, uint8_t char_class) {
  return (kScriptChars[static_cast<uint8_t>(c)] & char_class) != 0;
}

bool IsBlank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Removes a prefix or suffix that gives the radix.
int TakeRadix(std::string_view& text) {
  if (text.starts_with('$') || text.starts_with("0x") || text.starts_with("0X")) {
    text.remove_prefix(text[0] == '$' ? 1 : 2);
    return 16;
  }
  constexpr int kRadixes[] = {16, 16, 8, 2, 10};
  const size_t suffix = std::string_view("hxobd").find(text.back() | 0x20);
  if (suffix == std::string_view::npos) return text[0] == '0' ? 8 : 10;
  text.remove_suffix(1);
  return kRadixes[suffix];
}

}  // namespace

ScriptReader::ScriptReader(const Source& source, Diagnostics& diagnostics)
    : source_(source), diagnostics_(diagnostics), rest_(source.text) {
  Advance(0);
}

void ScriptReader::Rewind(std::string_view rest) {
  if (!failed_) rest_ = rest;
}

Location ScriptReader::location() const {
  return source_.start == kNowhere ? kNowhere : source_.At(rest_.data());
}

std::string_view ScriptReader::Advance(size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  while (!rest_.empty()) {
    if (IsBlank(rest_[0])) {
      rest_.remove_prefix(1);
    } else if (rest_[0] == '#') {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else if (!At("/*")) {
      break;
    } else if (const size_t end = rest_.find("*/", 2); end != std::string_view::npos) {
      rest_.remove_prefix(end + 2);
    } else {
      Fail(location(), "this comment never ends");
    }
  }
  return taken;
}

bool ScriptReader::EndsWordAt(size_t length) const {
  return !Belongs(*(rest_.data() + length), kInWord);
}

void ScriptReader::Expect(std::string_view punctuation) {
  if (!Take(punctuation)) FailExpecting(Quote(punctuation));
}

bool ScriptReader::Until(std::string_view closer) {
  if (rest_.empty()) Expect(closer);
  return !failed_ && !Take(closer);
}

std::string_view ScriptReader::Token(uint8_t char_class) {
  if (rest_.starts_with('"')) {
    const size_t end = rest_.find('"', 1);
    if (end != std::string_view::npos) return Advance(end + 1).substr(1, end - 1);
    Fail(location(), "this string never ends");
  }
  const char* end = rest_.data();
  while (Belongs(*end, char_class) && (end[0] != '/' || end[1] != '*')) ++end;
  return Advance(end - rest_.data());
}

std::string_view ScriptReader::Word() { return Token(kInWord); }

std::string_view ScriptReader::Name() { return Token(kInName); }

std::string_view ScriptReader::ExpectName(std::string_view what) {
  const std::string_view name = Name();
  if (name.empty()) FailExpecting(what);
  return name;
}

void ScriptReader::Fail(Location location, std::string message) {
  if (!failed_) diagnostics_.Error(location, std::move(message));
  failed_ = true;
  rest_.remove_prefix(rest_.size());
}

void ScriptReader::FailExpecting(std::string_view what) {
  Fail(location(), Join({"expected ", what, rest_.empty() ? " before the end of the script" : ""}));
}

void ScriptReader::Refuse(Location location, std::string_view what) {
  Fail(location, Join({what, " is not supported in linker scripts"}));
}

std::optional<uint64_t> ScriptNumber(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const char unit = text.size() > 1 ? text.back() | 0x20 : 0;
  const int shift = unit == 'k' ? 10 : unit == 'm' ? 20 : 0;
  if (shift != 0) text.remove_suffix(1);
  const int radix = TakeRadix(text);
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, radix);
  if (error != std::errc() || end != text.end() || value << shift >> shift != value) {
    return std::nullopt;
  }
  return value << shift;
}

}  // namespace smith::link
