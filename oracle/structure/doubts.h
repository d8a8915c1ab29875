// How far the place that an atom was given can be believed.
#pragma once

#include "oracle/structure/atom.h"

namespace assay::oracle {

// Whether the source should be asked.
bool IsInDoubt(const Builds& builds, const Pairing& pairing, const Atom& atom);

// For an atom that differs at `flaw`: whether it may just as well lie elsewhere, unharmed.
bool CannotBeLocated(const Builds& builds, const Atom& atom, uint64_t flaw);

// Whether it is zeros, and only pointers say where. Zeros fit wherever a wrong pointer leads.
bool RestsOnPointers(const Builds& builds, const Pairing& pairing, const Atom& atom);

// Whether the differences may come of pairing the wrong things. A library has many functions that
// are nearly alike and that little refers to; in another order, only symbols tell them apart.
bool MayBeMispaired(const Builds& builds, const Pairing& pairing,
                    std::span<const Difference> differences);

}  // namespace assay::oracle
