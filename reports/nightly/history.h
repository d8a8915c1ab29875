// One night's figures, as the history folder keeps them.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <vector>

namespace assay::reports {

struct Night {
  std::string time;  // UTC, as in 2027-01-02T03:04:05Z.
  uint64_t seed = 0;
  bool passed = false;
  size_t cases = 0;
  size_t findings = 0;  // New and excused.
  double score = 0;
  double combined_score = 0;
};

std::string NightJson(const Night& night);
std::expected<Night, std::string> ReadNightJson(std::string_view text);

}  // namespace assay::reports
