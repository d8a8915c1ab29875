// Whether a program holds distances within its code, by a glance at its text.
#pragma once

#include "harness/toolchains/toolchain.h"

namespace assay {

// False only if no statement subtracts a place in code. A compiler's output counts as having none:
// its jump tables can be told from the image.
bool MayMeasureCode(const BuildJob& job);

}  // namespace assay
