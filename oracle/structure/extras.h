// Looks at the candidate's bytes that stand for nothing in the reference.
#pragma once

#include <vector>

#include "oracle/structure/occupancy.h"

namespace assay::oracle {

struct Extras {
  std::vector<Difference> differences;
  bool has_copies = false;       // Of what may be constants that the reference's linker merged.
  bool has_unexplained = false;  // With no section to say whether they are a linker's own tables.
};

Extras FindExtras(const Builds& builds, const Pairing& pairing, const Occupancy& occupancy);

}  // namespace assay::oracle
