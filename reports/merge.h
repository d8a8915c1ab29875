// Puts shards together, giving what the whole run gives.
#pragma once

#include <expected>

#include "reports/nightly/report.h"

namespace assay::reports {

// Each refuses shards that are missing, doubled or from different inputs.
std::expected<CheckReport, std::string> Merge(const std::vector<CheckReport>& shards);
std::expected<MutationReport, std::string> Merge(const std::vector<MutationReport>& shards);
std::expected<NightlyReport, std::string> Merge(const std::vector<NightlyReport>& shards);

}  // namespace assay::reports
