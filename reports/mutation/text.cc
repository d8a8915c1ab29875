// The mutation report for a terminal. What matters most comes last, where the eye is.
#include <fmt/format.h>

#include <algorithm>

#include "reports/check_text.h"
#include "reports/mutation/report.h"
#include "reports/printable.h"

namespace assay::reports {
namespace {

using mutants::Evidence;
using mutants::Fate;
using mutants::Outcome;
using mutants::Tally;

// A small corpus leaves most of the catalogue uncovered, and a list of that helps nobody.
constexpr size_t kMostUncoveredListed = 50;

std::string SurvivorLine(const Fate& fate) {
  std::string line = fmt::format("  {:<9} {}", Name(fate.outcome), fate.id);
  if (!fate.good.text.empty()) line += fmt::format("   {}  ->  {}", fate.good.text, fate.bad.text);
  if (fate.crashed) line += "   (a worker crashed on it)";
  if (fate.evidence == Evidence::kBuild) line += "   (seen only when building)";
  return line + '\n';
}

std::string SurvivorList(const MutationReport& report, bool with_uncovered) {
  auto by_fault = MutantsByFault(report);
  std::string text;
  for (const FaultNote& fault : report.faults) {
    std::string lines;
    for (const Fate* fate : by_fault[fault.name]) {
      const bool listed = with_uncovered ? fate->Escaped() : fate->outcome == Outcome::kSurvived;
      if (listed) lines += SurvivorLine(*fate);
    }
    if (lines.empty()) continue;
    text += fmt::format("{}: {}\nTo kill it: {}\n{}\n", fault.name, fault.description, fault.advice,
                        lines);
  }
  return text;
}

std::string FamilyTable(const MutationReport& report) {
  static constexpr char kRow[] = "{:<14}{:>9}{:>10}{:>11}{:>12}{:>9}\n";
  std::map<std::string_view, Tally> families;
  for (const Fate& fate : report.mutants) families[fate.family].Add(fate);
  std::string text =
      fmt::format(kRow, "", "killed", "survived", "uncovered", "equivalent", "score");
  for (const auto& [family, tally] : families) {
    text += fmt::format(kRow, family, tally.Of(Outcome::kKilled), tally.Of(Outcome::kSurvived),
                        tally.Of(Outcome::kUncovered), tally.Of(Outcome::kEquivalent),
                        tally.Counted() == 0 ? "-" : Percent(tally.Score()));
  }
  return text + '\n';
}

std::string KillsByCause(const Tally& tally) {
  std::vector<std::string> parts;
  parts.reserve(mutants::kCausesOfDeath.size());
  for (const Evidence cause : mutants::kCausesOfDeath) {
    parts.push_back(fmt::format("{} {}", Name(cause), tally.Of(cause)));
  }
  return fmt::format("kills by {}\n", fmt::join(parts, ", "));
}

std::string ScoreLines(const MutationReport& report, const Tally& all) {
  const Tally silent = mutants::TallySilent(report.mutants);
  const Tally controls = mutants::TallyAll(report.controls);
  return fmt::format(
      "controls: {} survived, {} killed, {} uncovered\n"
      "{} mutants, {}: {} killed, {} survived, {} uncovered, {} equivalent\n"
      "score {}  (silent mutants {}; combined with the structure layer {})\n",
      controls.Of(Outcome::kSurvived), controls.Of(Outcome::kKilled),
      controls.Of(Outcome::kUncovered), all.Total(), Counted(report.programs.size(), "program"),
      all.Of(Outcome::kKilled), all.Of(Outcome::kSurvived), all.Of(Outcome::kUncovered),
      all.Of(Outcome::kEquivalent), Percent(all.Score()),
      silent.Counted() == 0 ? "-" : Percent(silent.Score()), Percent(all.CombinedScore()));
}

std::string PrefixedLines(std::string_view prefix, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{}{}\n", prefix, Printable(line));
  return text;
}

}  // namespace

std::string MutationText(const MutationReport& report) {
  const std::string failures = PrefixedLines("FAILED: ", GateFailures(report));
  if (!report.failing.empty()) return failures + "no mutant was tried; `assay check` tells more\n";

  const Tally all = mutants::TallyAll(report.mutants);
  const bool with_uncovered = all.Of(Outcome::kUncovered) <= kMostUncoveredListed;
  std::string text = SurvivorList(report, with_uncovered) + FamilyTable(report) +
                     PrefixedLines("left out: ", report.left_out) +
                     PrefixedLines("left out: ", report.inconclusive);
  if (!with_uncovered) text += "--html and --json list the uncovered mutants\n";
  if (all.Crashed() != 0) {
    text += fmt::format("workers crashed on {} of the survivors\n", all.Crashed());
  }
  return PrintableLines(text + KillsByCause(all) + ScoreLines(report, all) + failures);
}

}  // namespace assay::reports
