// Checks where the candidate has put things, once it is known what they are.
#pragma once

#include <vector>

#include "oracle/structure/addresses.h"
#include "oracle/structure/atom.h"
#include "oracle/structure/occupancy.h"

namespace assay::oracle {

// Permissions, alignment, and variables that overlap or lie apart.
std::vector<Difference> CheckLayout(const Builds& builds, const Pairing& pairing,
                                    const Occupancy& occupancy, const std::vector<Atom>& atoms,
                                    const std::vector<Number>& numbers);

// Where both were linked by one script: each symbol and section keeps its address, or, after
// something that changed in size, its place and its alignment.
std::vector<Difference> CheckScriptedLayout(const Builds& builds, const Pairing& pairing,
                                            const Occupancy& occupancy, const Addresses& addresses);

}  // namespace assay::oracle
