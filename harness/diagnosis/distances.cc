#include "harness/diagnosis/distances.h"

#include <algorithm>
#include <set>

#include "corpus/files.h"
#include "harness/diagnosis/statements.h"
#include "harness/pipeline/includes.h"

namespace assay {
namespace {

// Whether the token may begin a label, once a macro has put its arguments in.
bool MayBeLabel(std::string_view token) {
  return IsName(token) || IsNumericLabel(token) || token == "(" || token == "\\" || token == "$" ||
         token.starts_with('"');
}

// Spares most long programs the closer look.
bool MaySubtractLabel(std::string_view text) {
  for (size_t minus = text.find('-'); minus != text.npos; minus = text.find('-', minus + 1)) {
    if (MayBeLabel(FirstToken(text.substr(minus + 1)))) return true;
  }
  return false;
}

// A section of which the text does not tell counts as code.
bool SwitchesToCode(const Statement& statement) {
  const bool named = statement.keyword == ".section" || statement.keyword == ".pushsection";
  const std::string_view name = named ? statement.operands : statement.keyword;
  return !name.starts_with(".data") && !name.starts_with(".rodata") && !name.starts_with(".bss");
}

class DistanceFinder {
 public:
  void Read(std::string_view text) {
    bool in_code = true;
    for (const StatementText& part : SplitStatements(text)) {
      const Statement statement = ParseStatement(part.text);
      if (statement.kind == Statement::Kind::kOther) continue;
      if (statement.kind == Statement::Kind::kSwitch) in_code = SwitchesToCode(statement);
      const std::vector<std::string_view> tokens = TokensOf(statement.operands);
      if (statement.kind == Statement::Kind::kAssignment
              ? std::ranges::any_of(tokens, IsName)
              : statement.kind == Statement::Kind::kLabel && in_code) {
        maybe_code_.insert(statement.name);
      }
      for (size_t i = 1; i + 1 < tokens.size(); ++i) {
        const std::string_view before = tokens[i - 1];
        const std::string_view after = tokens[i + 1];
        if (tokens[i] != "-" || before == "," || !MayBeLabel(after)) continue;
        const bool location = after == "." || after == "$";
        found_ |= location ? in_code : !IsName(after);
        if (!location) subtracted_.emplace(after);
      }
    }
  }

  bool Found() const {
    return found_ || std::ranges::any_of(subtracted_, [&](const std::string& name) {
             return maybe_code_.contains(name);
           });
  }

 private:
  bool found_ = false;
  std::set<std::string> maybe_code_;
  std::set<std::string> subtracted_;
};

}  // namespace

bool MayMeasureCode(const BuildJob& job) {
  const auto included = IncludedFiles(job);
  if (!included) return true;
  std::vector<std::string> included_texts;
  for (const std::filesystem::path& path : *included) {
    included_texts.push_back(ReadFile(path).value_or(""));
  }
  std::vector<std::string_view> texts(included_texts.begin(), included_texts.end());
  for (const Source& source : job.sources) {
    if (!source.compiled) texts.push_back(source.text);
  }
  if (std::ranges::none_of(texts, MaySubtractLabel)) return false;

  DistanceFinder finder;
  for (const std::string_view text : texts) finder.Read(text);
  return finder.Found();
}

}  // namespace assay
