#include "harness/system/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace assay {
namespace {

struct Placeholder {
  std::string_view before, name, after;
};

// `${name}` is left for a shell that the command itself starts.
std::optional<Placeholder> FirstPlaceholder(std::string_view word) {
  for (size_t open = word.find('{'); open != std::string_view::npos;
       open = word.find('{', open + 1)) {
    const size_t close = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
    if (close == std::string_view::npos || close == open + 1 || word[close] != '}') continue;
    if (open > 0 && word[open - 1] == '$') continue;
    return Placeholder{word.substr(0, open), word.substr(open + 1, close - open - 1),
                       word.substr(close + 1)};
  }
  return std::nullopt;
}

void ExpandWord(const std::string& done, std::string_view rest, const Placeholders& values,
                Words& result) {
  const std::optional<Placeholder> found = FirstPlaceholder(rest);
  if (!found) return result.push_back(done + std::string(rest));
  const auto known = values.find(found->name);
  const Words unchanged = {fmt::format("{{{}}}", found->name)};
  for (const std::string& value : known == values.end() ? unchanged : known->second) {
    ExpandWord(fmt::format("{}{}{}", done, found->before, value), found->after, values, result);
  }
}

std::string QuoteWord(const std::string& word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("+,-./:=@_").contains(letter);
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

Result<Words> SplitWords(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes = letter == '\\' && at + 1 < text.size() && quote != '\'' &&
                         (quote == 0 || std::string_view("\"\\$`").contains(text[at + 1]));
    if (escapes) {
      words.back() += text[++at];
    } else if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) return Fail(fmt::format("the command `{}` has an unclosed {}", text, quote));
  if (words.empty()) return Fail("the command is empty");
  return words;
}

std::string JoinWords(const Words& words) {
  Words quoted;
  std::ranges::transform(words, std::back_inserter(quoted), QuoteWord);
  return fmt::to_string(fmt::join(quoted, " "));
}

Words Concatenate(std::initializer_list<Words> parts) {
  Words all;
  for (const Words& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Words ExpandWords(const Words& words, const Placeholders& values) {
  Words result;
  for (const std::string& word : words) ExpandWord("", word, values, result);
  return result;
}

std::set<std::string> PlaceholdersIn(const Words& words) {
  std::set<std::string> names;
  for (const std::string& word : words) {
    for (auto found = FirstPlaceholder(word); found; found = FirstPlaceholder(found->after)) {
      names.emplace(found->name);
    }
  }
  return names;
}

}  // namespace assay
