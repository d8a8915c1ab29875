// The result of `assay mutate`, and the forms that it is written in.
#pragma once

#include <expected>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mutants/results.h"
#include "reports/record.h"

namespace assay::reports {

struct FaultNote {
  std::string name;
  std::string place;  // Such as "REX" or "Layout".
  std::string description;
  std::string advice;  // The kind of test that would kill it.
};

struct MutationReport {
  Shard shard;
  std::optional<double> min_score;
  std::vector<FaultNote> faults;        // In the catalogue's order.
  std::vector<mutants::Fate> mutants;   // Sorted by id.
  std::vector<mutants::Fate> controls;  // Harmless, and no part of the score.
  std::vector<std::string> programs;    // In the order tried: cheapest first.
  std::vector<std::string> left_out;    // What took no part, and why.

  // From the check of the unmutated corpus: programs, each with its reason.
  std::vector<std::string> inconclusive;  // They took no part.
  std::vector<std::string> failing;       // If there are any, no mutant was tried.
};

// Why the run fails; empty if it passes.
std::vector<std::string> GateFailures(const MutationReport& report);

// 0, 1 or 3, as documented for `assay mutate`.
int ExitCode(const MutationReport& report);

// A killed control means that kills cannot be trusted.
std::string DescribeKilledControl(const mutants::Fate& control);

// Why the score fails the gate, if it does.
std::optional<std::string> ScoreShortfall(const MutationReport& report);

// "98.27%". Rounded down, so that a score never reads as reaching a mark that it missed.
std::string Percent(double score);

// What became of it, in words: "survived; the structure layer sees it in sort.c".
std::string DescribeFate(const mutants::Fate& fate);

// "add eax, ecx (01 c8) becomes add ecx, eax (03 c8)"; empty if it has no example.
std::string DescribeChange(const mutants::Fate& fate);

// The mutants of each fault, by its name.
std::map<std::string_view, std::vector<const mutants::Fate*>> MutantsByFault(
    const MutationReport& report);

std::string MutationText(const MutationReport& report);
std::string MutationJson(const MutationReport& report);
std::string MutationJunit(const MutationReport& report);
std::string MutationHtml(const MutationReport& report);

// In the mutation-testing report schema that Stryker and other tools share.
std::string MutationStryker(const MutationReport& report);

// Reads what MutationJson wrote.
std::expected<MutationReport, std::string> ReadMutationJson(std::string_view text);

}  // namespace assay::reports
