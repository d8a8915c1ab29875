// One operand of each kind that encodes differently, or that a fault tells apart.
#pragma once

#include <span>

#include "mutants/events.h"

namespace assay::mutants {

// Those that have the shape of this operand of the form; fewer than 64. The first register differs
// from one position to the next.
std::span<const x86::Operand> OperandsFor(const x86::Form& form, int position, x86::Mode mode);

}  // namespace assay::mutants
