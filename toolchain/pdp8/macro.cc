#include "toolchain/pdp8/macro.h"

#include <algorithm>

namespace smith::pdp8 {

bool ReadParameters(Cursor& cursor, Macro& macro) {
  using enum Macro::Passing;
  constexpr size_t kMostParameters = 64;
  if (cursor.At("\n/")) return true;
  do {
    const Macro::Passing passing = cursor.Take("=") ? kValue : cursor.Take("(") ? kList : kText;
    std::string name = cursor.Name();
    if (name.empty() || (passing == kList && !cursor.Take(")"))) return false;
    if (std::ranges::contains(macro.parameters, name)) return false;
    macro.parameters.push_back(std::move(name));
    macro.passing.push_back(passing);
  } while (macro.parameters.size() < kMostParameters && cursor.Take(","));
  return cursor.At("\n/");
}

std::optional<std::string_view> ReadBody(Cursor& cursor) {
  cursor.RestOfLine();
  const char* const start = cursor.rest().data();
  for (int depth = 1; cursor.Take("\n"); cursor.RestOfLine()) {
    const char* const line = cursor.Here();
    const std::string word = cursor.Name();
    if (word == "MACRO") ++depth;
    if (word == "ENDMAC" && --depth == 0) return std::string_view(start, line);
  }
  return std::nullopt;
}

std::string_view ReadArgument(Cursor& cursor) {
  const char* const start = cursor.Here();
  const char* end = start;
  for (int depth = 0; !cursor.At(depth > 0 ? "\n/" : "\n/;,"); end = cursor.rest().data()) {
    depth += cursor.At("(") - cursor.At(")");
    cursor.SkipCharacter();
  }
  return {start, end};
}

std::string Expand(const Macro& macro, const std::vector<std::string>& arguments, size_t most) {
  std::string text;
  for (Cursor cursor(macro.body); !cursor.AtEnd() && text.size() <= most;) {
    const std::string_view word = cursor.Run();
    const size_t index =
        std::ranges::find(macro.parameters, UpperCase(word)) - macro.parameters.begin();
    if (index == macro.parameters.size()) {
      text += word.empty() ? cursor.Advance(1) : word;
      continue;
    }
    if (text.ends_with('\'')) text.pop_back();
    if (index < arguments.size()) text += arguments[index];
    if (cursor.rest().starts_with('\'')) cursor.Advance(1);
  }
  return text;
}

}  // namespace smith::pdp8
