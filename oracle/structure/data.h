// Pairs all that is not code: finds where each of the reference's objects lies in the candidate.
#pragma once

#include <vector>

#include "oracle/structure/atom.h"
#include "oracle/structure/builds.h"
#include "oracle/structure/pairing.h"

namespace assay::oracle {

// What the numbers in code say of where data lies.
std::vector<Hint> HintsFrom(const Builds& builds, const Pairing& pairing,
                            const std::vector<Number>& numbers);

// Adds a piece to `pairing` for each atom that has an option. The pointers in data add to `hints`.
std::vector<Atom> PlaceData(const Builds& builds, const std::vector<Piece>& slots,
                            std::vector<Hint>& hints, Pairing& pairing);

}  // namespace assay::oracle
