// From cases to their records.
#pragma once

#include "harness/console.h"
#include "harness/pipeline/selection.h"
#include "reports/record.h"

namespace assay {

// One record for each case of the shard, in their order. A case's verdict is the worst of its
// variants'.
Result<std::vector<reports::Record>> CheckCases(Pipeline& pipeline,
                                                const std::vector<corpus::Case>& cases,
                                                Console& console, const reports::Shard& shard = {});

// Checks the settings' shard of a selection.
Result<reports::CheckReport> CheckSelection(Pipeline& pipeline, const Selection& selection,
                                            Console& console);

// `assay check` for one case, with these settings' toolchains, layers and executor.
std::string RepeatCommand(const Settings& settings, const Words& case_arguments);

}  // namespace assay
