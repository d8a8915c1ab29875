// What only the nightly gate holds to the baseline: the set of cases, and the mutants' kills.
#pragma once

#include "corpus/case.h"
#include "harness/gate/baseline.h"
#include "reports/mutation/report.h"

namespace assay {

void RecordCases(const std::vector<corpus::Case>& cases, Baseline& baseline);
std::vector<std::string> VanishedCases(const Baseline& baseline,
                                       const std::vector<corpus::Case>& cases);

// Unless the report is of the `whole` catalogue, the mutants that it lacks keep their entries.
void RecordKills(const reports::MutationReport& report, bool whole, Baseline& baseline);
std::vector<std::string> LostKills(const Baseline& baseline, const reports::MutationReport& report);

}  // namespace assay
