// Reads the arithmetic in a statement's operands, as GNU as does in either syntax.
//
// Registers and keywords count as zero, and things that stand side by side are added, so that an
// operand comes out as its displacement or immediate. A misreading does no harm: a formula is used
// only if it gives the number that the reference holds.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "oracle/structure/formula.h"

namespace assay {

// For a symbol, a register, a keyword, a numeric label such as 1f, or ".".
using NameMeaning = std::function<oracle::Formula(std::string_view name, size_t operand)>;

// One for each part between commas. With `intel`, `$` is the location and some words are operators.
std::vector<oracle::Formula> ParseOperands(std::string_view text, bool intel,
                                           const NameMeaning& meaning);

}  // namespace assay
