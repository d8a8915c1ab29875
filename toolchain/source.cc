#include "toolchain/source.h"

#include <algorithm>
#include <utility>

#include "toolchain/diagnostics.h"
#include "toolchain/limits.h"

namespace smith {

const Source* Sources::Load(const std::string& path) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  std::optional<std::string_view> text = files_.Read(path);
  if (!text) {
    failure_ = files_.Failure();
    return nullptr;
  }
  if (text->starts_with("\xff\xfe") || text->starts_with("\xfe\xff")) {
    failure_ = "it is UTF-16; save it as UTF-8";
    return nullptr;
  }
  if (text->starts_with("\177ELF") || text->starts_with("!<arch>\n")) {
    failure_ = "it is a binary object or archive; smith takes assembly and text objects";
    return nullptr;
  }
  if (next_ + text->size() > kMaxSourceBytes) {
    failure_ = Join({"the sources pass the limit of ", Mebibytes(kMaxSourceBytes)});
    return nullptr;
  }
  if (text->starts_with("\xef\xbb\xbf")) text->remove_prefix(3);

  Entry& entry = entries_.emplace_back();
  entry.source.path = path;
  // A carriage return is a blank, so with no line feeds the first comment would swallow the file.
  if (!text->contains('\n') && text->contains('\r')) {
    entry.own_text = *text;
    std::ranges::replace(entry.own_text, '\r', '\n');
    text = entry.own_text;
  }
  return by_path_[entry.source.path] = &Register(entry, *text);
}

const Source& Sources::Add(std::string name, std::string text) {
  Entry& entry = entries_.emplace_back();
  entry.source.path = std::move(name);
  entry.own_text = std::move(text);
  return Register(entry, entry.own_text);
}

const Source& Sources::Register(Entry& entry, std::string_view text) {
  entry.source.text = text;
  entry.source.start = next_;
  next_ += text.size() + 1;  // The end of a text is a place too.
  return entry.source;
}

Position Sources::Find(Location location) const {
  if (location == kNowhere) return {};
  const Entry& entry = *--std::ranges::upper_bound(entries_, location, {},
                                                   [](const Entry& e) { return e.source.start; });
  const std::string_view text = entry.source.text;
  std::vector<uint32_t>& starts = entry.line_starts;
  if (starts.empty()) {
    size_t start = 0;
    do {
      starts.push_back(start);
      start = text.find('\n', start) + 1;
    } while (start != 0);
  }
  const uint32_t offset = location - entry.source.start;
  const auto next = std::ranges::upper_bound(starts, offset);
  const uint32_t start = next[-1];
  std::string_view line =
      text.substr(start, (next == starts.end() ? text.size() : *next - 1) - start);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return {.file = entry.source.path,
          .line = static_cast<uint32_t>(next - starts.begin()),
          .column = offset - start + 1,
          .source_line = line};
}

}  // namespace smith
