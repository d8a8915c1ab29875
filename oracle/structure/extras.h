// Looks at the candidate's bytes that stand for nothing in the reference.
#pragma once

#include <vector>

#include "oracle/structure/occupancy.h"

namespace assay::oracle {

struct Extras {
  std::vector<Difference> differences;
  bool guessed = false;      // Some were taken for fill, or for copies of merged numbers.
  bool unexplained = false;  // No section says whether some are a linker's own tables.
};

Extras FindExtras(const Builds& builds, const Pairing& pairing, const Occupancy& occupancy);

}  // namespace assay::oracle
