#pragma once

#include <expected>

#include "reports/record.h"

namespace assay::reports {

std::string CheckJson(const CheckReport& report);

std::expected<CheckReport, std::string> ReadCheckJson(std::string_view text);

}  // namespace assay::reports
