// BIN loader tapes.
#pragma once

#include <expected>
#include <string>

#include "oracle/image.h"

namespace assay::oracle {

// A segment's address and size count words, with the field above bit 11. Its bytes hold two to a
// word, the low one first.
std::expected<Image, std::string> LoadTape(std::string file);

}  // namespace assay::oracle
