#include "harness/reduce/draft.h"

#include <algorithm>
#include <sstream>

#include "corpus/comment_keys.h"
#include "corpus/files.h"

namespace assay {
namespace {

constexpr int kDeepestInclude = 16;

bool InName(unsigned char letter) { return std::isalnum(letter) || letter == '_' || letter == '.'; }

std::string_view FirstName(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, std::ranges::find_if_not(text, InName) - text.begin());
}

std::string_view After(std::string_view text, std::string_view part) {
  return text.substr(part.end() - text.begin());
}

void AppendLines(const std::string& text, const Source& source, size_t file, int depth,
                 Draft& draft) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (KeywordOf(line) == ".include" && LabelOf(line).empty() && depth < kDeepestInclude) {
      const size_t name = line.find('"') + 1;
      const Result<std::string> included =
          ReadFile(source.IncludeFolder() / line.substr(name, line.find('"', name) - name));
      if (included) {
        AppendLines(*included, source, file, depth + 1, draft);
        continue;
      }
    }
    // The result gets keys of its own, but a statement may stand beside an old one.
    if (!corpus::CommentKeys(line).empty()) line.erase(line.find("assay:") + 5, 1);
    if (!line.empty()) draft.push_back({file, line});
  }
}

}  // namespace

Draft MakeDraft(const BuildJob& job) {
  Draft draft;
  for (size_t file = 0; file < job.sources.size(); ++file) {
    AppendLines(job.sources[file].text, job.sources[file], file, 0, draft);
  }
  return draft;
}

std::map<size_t, std::string> FileTexts(const Draft& draft) {
  std::map<size_t, std::string> texts;
  for (const Line& line : draft) texts[line.file].append(line.text).push_back('\n');
  return texts;
}

std::string_view LabelOf(std::string_view line) {
  const std::string_view name = FirstName(line);
  return After(line, name).starts_with(':') ? name : std::string_view();
}

std::string KeywordOf(std::string_view line) {
  const std::string_view label = LabelOf(line);
  std::string keyword(FirstName(label.empty() ? line : After(line, label).substr(1)));
  for (char& letter : keyword) letter = std::tolower(letter);
  return keyword;
}

void ForEachName(std::string_view text, const std::function<void(std::string_view)>& visit) {
  while (!text.empty()) {
    const std::string_view name = FirstName(text);
    if (!name.empty()) visit(name);
    text = name.empty() ? text.substr(1) : After(text, name);
  }
}

}  // namespace assay
