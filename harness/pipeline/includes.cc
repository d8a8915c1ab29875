#include "harness/pipeline/includes.h"

#include <strings.h>

#include <algorithm>

#include "corpus/files.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

// The rest of the line after `directive`, if `text` starts with it in either case.
std::optional<std::string_view> After(std::string_view text, std::string_view directive) {
  if (text.size() < directive.size() ||
      strncasecmp(text.data(), directive.data(), directive.size()) != 0) {
    return std::nullopt;
  }
  return text.substr(0, text.find('\n')).substr(directive.size());
}

bool FindIncluded(std::string_view text, const fs::path& folder, std::set<fs::path>& found) {
  for (size_t dot = text.find('.'); dot != text.npos; dot = text.find('.', dot + 1)) {
    if (dot + 1 == text.size() || std::tolower(text[dot + 1]) != 'i') continue;
    const std::optional<std::string_view> source = After(text.substr(dot), ".include");
    const std::optional<std::string_view> rest =
        source ? source : After(text.substr(dot), ".incbin");
    if (!rest) continue;

    const size_t open = rest->find_first_not_of(" \t");
    if (open == rest->npos || (*rest)[open] != '"') return false;
    const std::string_view name = rest->substr(open + 1, rest->find('"', open + 1) - open - 1);
    const fs::path path = (folder / name).lexically_normal();
    if (!found.insert(path).second) continue;
    const Result<std::string> contents = ReadFile(path);
    if (!contents || (source && !FindIncluded(*contents, folder, found))) return false;
  }
  return true;
}

bool ScriptReadsFiles(std::string_view script) {
  return std::ranges::any_of(std::array{"INCLUDE", "INPUT", "GROUP", "STARTUP"},
                             [&](const char* word) { return script.contains(word); });
}

}  // namespace

std::optional<std::set<fs::path>> IncludedFiles(const BuildJob& job) {
  if (job.script && ScriptReadsFiles(job.script->text)) return std::nullopt;
  std::set<fs::path> all;
  for (const Source& source : job.sources) {
    std::set<fs::path> found;
    if (!FindIncluded(source.text, source.IncludeFolder(), found)) return std::nullopt;
    all.merge(found);
  }
  return all;
}

std::vector<fs::path> FilesOfCase(const corpus::Case& subject) {
  std::vector<fs::path> files = subject.sources;
  for (const auto& file :
       {subject.script, subject.standard_input, subject.expect.standard_output}) {
    if (file) files.push_back(*file);
  }
  for (const std::string& name : subject.files) files.push_back(subject.folder / name);
  if (fs::is_directory(subject.origin)) files.push_back(subject.origin / corpus::kCaseFile);
  std::set<fs::path> included;
  for (const fs::path& source : subject.sources) {
    FindIncluded(ReadFile(source).value_or(""), fs::absolute(source).parent_path(), included);
  }
  files.insert(files.end(), included.begin(), included.end());
  return files;
}

}  // namespace assay
