// Decimal numbers to the bytes of binary floating point.
#pragma once

#include <cstdint>
#include <string>

#include "toolchain/as/cursor.h"
#include "toolchain/as/reporter.h"

namespace smith {

enum FloatFormat : int { kHalf, kBrain, kSingle, kDouble, kExtended };

// Appends a number such as -1.5e3, 0f1.5, inf or nan to `bytes`. It is rounded to the nearest, and
// a tie away from zero, as GNU as does. Adds to `steps` about how many its arithmetic took,
// which grows with the square of the digits and of the exponent. False after an error.
bool ParseFloat(Reporter& reporter, Cursor& cursor, FloatFormat format, std::string& bytes,
                uint64_t& steps);

}  // namespace smith
