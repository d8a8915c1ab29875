#include "harness/pipeline/selection.h"

#include <fnmatch.h>

#include <algorithm>

#include "corpus/generate/generate.h"
#include "harness/installation.h"
#include "harness/system/replace_file.h"
#include "harness/toolchains/named.h"
#include "oracle/missing_target.h"
#include "reports/check_text.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kBundledSeed = 1;

bool MatchesAny(const std::string& name, const Words& patterns) {
  return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return name == pattern || fnmatch(pattern.c_str(), name.c_str(), FNM_LEADING_DIR) == 0;
         });
}

// Generating takes time, so it is skipped where no pattern could match its names.
bool MayWantGenerated(const Words& patterns) {
  return patterns.empty() || std::ranges::any_of(patterns, [](const std::string& pattern) {
           return pattern.starts_with(kGeneratedPrefix) ||
                  pattern.find_first_of("*?[") < pattern.find('/');
         });
}

Result<std::vector<corpus::Root>> BundledRoots(const Words& patterns, Selection& selection) {
  std::vector<corpus::Root> roots = {{DataFolder() / "programs", ""}};
  if (fs::exists(DataFolder() / "built")) roots.push_back({DataFolder() / "built", "built"});
  if (!MayWantGenerated(patterns)) return roots;
  Result<std::shared_ptr<Scratch>> scratch = Scratch::Make();
  if (!scratch) return Fail(scratch);
  selection.generated = *scratch;
  roots.push_back({selection.generated->Path() / kGeneratedPrefix, kGeneratedPrefix});
  return WriteGenerated(kBundledSeed, roots.back().path).transform([&](size_t) { return roots; });
}

std::set<std::string> CaseExtensions(const Config& config) {
  std::set<std::string> extensions = {".s", ".S", ".c", ".pal"};
  for (const auto& [extension, front_end] : config.front_ends) extensions.insert(extension);
  return extensions;
}

class ProgramSearch {
 public:
  std::optional<std::string> FirstMissing(const Words& programs) {
    for (const std::string& program : programs) {
      if (!known_.contains(program)) known_[program] = MissingProgram(program);
      if (known_[program]) return known_[program];
    }
    return std::nullopt;
  }

 private:
  std::map<std::string, std::optional<std::string>> known_;
};

// A user's own cases are never left out: one that a toolchain lacks gets a verdict that says so.
Result<void> KeepPossible(const Pipeline& pipeline, Selection& selection) {
  const bool bundled = pipeline.GetSettings().IsBundled();
  ProgramSearch search;
  std::map<std::string, int> left_out;
  std::optional<std::string> missing;
  std::erase_if(selection.cases, [&](const corpus::Case& subject) {
    const oracle::Target* target = oracle::FindTarget(subject.target);
    std::optional<std::string> obstacle = bundled ? pipeline.Lacks(subject) : std::nullopt;
    if (!obstacle) {
      obstacle = target != nullptr ? search.FirstMissing(pipeline.Programs(subject))
                                   : oracle::WhyNoTarget(subject.target);
      // Of the bundled cases, only the historic targets' are optional.
      const bool needed = !bundled || (target != nullptr && target->x86);
      if (needed && !missing) missing = obstacle;
    }
    if (obstacle) ++left_out[*obstacle];
    return obstacle.has_value();
  });
  if (missing) return Fail(*missing);
  for (const auto& [obstacle, count] : left_out) {
    selection.left_out.push_back(reports::Counted(count, "case") + ": " + obstacle);
  }
  return {};
}

}  // namespace

Result<Selection> SelectCases(const Pipeline& pipeline, Console& console) {
  const Progress progress(console, "finding cases", 0);
  const Settings& settings = pipeline.GetSettings();
  Selection selection;
  Result<std::vector<corpus::Root>> roots = settings.IsBundled()
                                                ? BundledRoots(settings.case_patterns, selection)
                                                : corpus::NameRoots(settings.paths);
  if (!roots) return Fail(roots);
  auto cases = corpus::Discover(*roots, CaseExtensions(pipeline.GetConfig()));
  if (!cases) return Fail(cases);
  std::erase_if(*cases, [&](auto& it) { return !MatchesAny(it.name, settings.case_patterns); });
  selection.cases = std::move(*cases);
  if (auto kept = KeepPossible(pipeline, selection); !kept) return Fail(kept);
  if (!selection.cases.empty()) return selection;
  return Fail(selection.left_out.empty() ? "no case found"
                                         : "no case can run; " + selection.left_out.front());
}

bool IsBeyondThisProcessor(const oracle::Judgement& judgement) {
  return judgement.cause == oracle::kProcessorLacks;
}

Result<size_t> WriteGenerated(uint64_t seed, const fs::path& folder) {
  const std::vector<corpus::GeneratedProgram> programs = corpus::Generate(seed);
  for (const corpus::GeneratedProgram& program : programs) {
    const Result<void> written = ReplaceFile(folder / program.name, program.text);
    if (!written) return Fail(written);
  }
  return programs.size();
}

}  // namespace assay
