#include "harness/gate/regressions.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/pipeline/selection.h"
#include "reports/printable.h"

namespace assay {

void RecordCases(const std::vector<corpus::Case>& cases, Baseline& baseline) {
  baseline.cases.clear();
  baseline.generated_cases = 0;
  for (const corpus::Case& subject : cases) {
    if (subject.name.starts_with(std::string(kGeneratedPrefix) + "/")) {
      ++baseline.generated_cases;
    } else {
      baseline.cases.insert(reports::Printable(subject.name));
    }
  }
}

std::vector<std::string> VanishedCases(const Baseline& baseline,
                                       const std::vector<corpus::Case>& cases) {
  Baseline now;
  RecordCases(cases, now);
  std::vector<std::string> vanished;
  std::ranges::set_difference(baseline.cases, now.cases, std::back_inserter(vanished));
  if (const int64_t lost = baseline.generated_cases - now.generated_cases; lost > 0) {
    vanished.push_back(fmt::format("{} under {}/", lost, kGeneratedPrefix));
  }
  std::ranges::sort(vanished);
  return vanished;
}

void RecordKills(const reports::MutationReport& report, bool whole, Baseline& baseline) {
  if (!whole) {
    auto& [all_but, ids] = baseline.killed;
    for (const mutants::Fate& fate : report.mutants) {
      ids.erase(fate.id);
      if (all_but ? fate.Escaped() : fate.outcome == mutants::Outcome::kKilled) ids.insert(fate.id);
    }
    return;
  }
  KilledMutants killed;
  KilledMutants all_but{.all_but = true};
  for (const mutants::Fate& fate : report.mutants) {
    if (fate.outcome == mutants::Outcome::kKilled) killed.ids.insert(fate.id);
    if (fate.Escaped()) all_but.ids.insert(fate.id);
  }
  baseline.killed = killed.ids.size() <= all_but.ids.size() ? killed : all_but;
}

std::vector<std::string> LostKills(const Baseline& baseline,
                                   const reports::MutationReport& report) {
  std::vector<std::string> lost;
  for (const mutants::Fate& fate : report.mutants) {
    if (fate.Escaped() && baseline.killed.Contains(fate.id)) lost.push_back(fate.id);
  }
  return lost;
}

}  // namespace assay
