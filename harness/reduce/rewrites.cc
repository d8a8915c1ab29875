#include "harness/reduce/rewrites.h"

#include <algorithm>
#include <regex>

namespace assay {
namespace {

struct ExitCode {
  std::vector<std::string> att, intel;
};

const std::map<std::string, ExitCode> kExits = {
    {"linux64", {{"mov $60, %eax", "syscall"}, {"mov eax, 60", "syscall"}}},
    {"linux32", {{"mov $1, %eax", "int $0x80"}, {"mov eax, 1", "int 0x80"}}},
    {"dos", {{"int $0x20"}, {"int 0x20"}}},
    {"multiboot", {{"out %al, $0xf4"}, {"out 0xf4, al"}}},
};

bool IsIntelAt(const Draft& draft, size_t index) {
  for (size_t after = index; after > 0 && draft[after - 1].file == draft[index].file; --after) {
    const std::string keyword = KeywordOf(draft[after - 1].text);
    if (keyword.ends_with("_syntax")) return keyword == ".intel_syntax";
  }
  return false;
}

}  // namespace

std::optional<Draft> ExitAtOnce(const Draft& draft, const std::string& target) {
  const auto entry = std::ranges::find(draft, "_start", [](auto& it) { return LabelOf(it.text); });
  if (entry == draft.end() || !kExits.contains(target)) return std::nullopt;
  Draft result(draft.begin(), entry);
  result.push_back({entry->file, "_start:"});
  const ExitCode& exit = kExits.at(target);
  for (const std::string& text : IsIntelAt(draft, entry - draft.begin()) ? exit.intel : exit.att) {
    result.push_back({entry->file, "\t" + text});
  }
  const std::string rest = entry->text.substr(entry->text.find(':') + 1);
  if (!rest.empty()) result.push_back({entry->file, rest});
  result.insert(result.end(), entry + 1, draft.end());
  return result;
}

Draft JoinFiles(const Draft& draft, int bits) {
  static const std::regex local(R"(\.L\w+)");
  const size_t first = draft.front().file;
  Draft joined;
  for (size_t index = 0; index < draft.size(); ++index) {
    const Line& line = draft[index];
    if (index > 0 && line.file != draft[index - 1].file) {
      // Each file starts in this state.
      joined.insert(
          joined.end(),
          {{first, ".att_syntax"}, {first, ".text"}, {first, ".code" + std::to_string(bits)}});
    }
    const std::string own = line.file == first ? "$&" : "$&_" + std::to_string(line.file);
    joined.push_back({first, std::regex_replace(line.text, local, own)});
  }
  return joined;
}

std::vector<std::string> SimplerLines(const std::string& line) {
  constexpr size_t kLongestLine = 1000;
  static const std::pair<std::regex, const char*> rules[] = {
      {std::regex(R"(\s*#[^"']*$)"), ""},                   // A comment.
      {std::regex(R"(;[^;"]*|^[^;:"]*;)"), ""},             // A statement.
      {std::regex(R"(,[^,]*)"), ""},                        // An operand.
      {std::regex(R"("[^"]+")"), R"("")"},                  // A string.
      {std::regex(R"(\s*[-+*]\s*\w+)"), ""},                // A term.
      {std::regex(R"(\b(0x[0-9a-fA-F]+|[0-9]+)\b)"), "0"},  // A number.
      {std::regex(R"(\b(0x[0-9a-fA-F]+|[0-9]+)\b)"), "1"},
  };
  std::vector<std::string> simpler;
  if (line.size() > kLongestLine) return simpler;
  for (const auto& [pattern, replacement] : rules) {
    for (std::sregex_iterator match(line.begin(), line.end(), pattern), end; match != end;
         ++match) {
      std::string text = line;
      text.replace(match->position(), match->length(), replacement);
      if (text.size() < line.size() && text.find_first_not_of(" \t") != text.npos)
        simpler.push_back(text);
    }
  }
  return simpler;
}

}  // namespace assay
