// The folder that a nightly run leaves its reports in, and its history.
#pragma once

#include <filesystem>

#include "corpus/error.h"
#include "harness/console.h"
#include "reports/nightly/report.h"

namespace assay {

inline constexpr char kReproducersFolder[] = "reproducers";

// Replaces an earlier night's reports with ones that say that this run has not finished, so that
// a run which is killed never reads as a pass. Refuses if that would remove one of the run's
// `inputs`.
Result<void> BeginNight(const std::filesystem::path& folder,
                        const std::vector<std::string>& inputs);

// Adds the night to `history`, unless that is empty, and writes every report.
Result<void> FinishNight(const reports::NightlyReport& report, const std::filesystem::path& folder,
                         const std::filesystem::path& history, Console& console);

// Both, for the whole of some shards. What their folders hold beside the reports is copied.
Result<void> GatherNight(const reports::NightlyReport& whole,
                         const std::vector<std::string>& shard_files,
                         const std::filesystem::path& folder, const std::filesystem::path& history,
                         Console& console);

}  // namespace assay
