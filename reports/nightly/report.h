// The result of `assay nightly`, and the forms that it is written in.
#pragma once

#include "reports/mutation/report.h"
#include "reports/nightly/history.h"
#include "reports/record.h"

namespace assay::reports {

struct Reproducer {
  std::string name;  // Of the case that it was reduced from.
  std::string path;  // Within the output folder.
  std::string text;  // Its assembly, if that is short.
};

struct NightlyReport {
  uint64_t seed = 0;
  CheckReport check;  // The corpus and the fresh programs.
  MutationReport mutation;
  std::vector<std::string> lost_kills;  // Mutants that the baseline has as killed.
  std::vector<std::string> vanished;    // Cases that the baseline has.
  std::vector<Reproducer> reproducers;
};

// Why the gate fails, a line each; empty if it holds.
std::vector<std::string> GateFailures(const NightlyReport& report);

// A line each for the cases, the fresh ones and the mutants.
std::vector<std::string> NightlySummary(const NightlyReport& report);

Night NightOf(const NightlyReport& report, const std::string& time);

std::string NightlyText(const NightlyReport& report);
std::string NightlyMarkdown(const NightlyReport& report);
std::string NightlyJunit(const NightlyReport& report);
std::string NightlyHtml(const NightlyReport& report, const std::vector<Night>& history);
std::string NightlyJson(const NightlyReport& report);
std::expected<NightlyReport, std::string> ReadNightlyJson(std::string_view text);

// GitHub Actions' workflow commands, which mark each new finding's line.
std::string GithubAnnotations(const CheckReport& report);

// What stands in the output folder until a run has finished.
std::string UnfinishedMarkdown();
std::string UnfinishedJunit();

}  // namespace assay::reports
