// What a listing says of its image: which bytes are code, data and padding, where each label
// belongs, and how each number is computed.
#pragma once

#include <string_view>

#include "harness/diagnosis/listing.h"
#include "oracle/structure/source_facts.h"

namespace assay {

// `bits` is the mode that each unit starts in, and `script` the text of the linker script.
oracle::SourceFacts FactsOf(const Listing& listing, int bits, std::string_view script);

}  // namespace assay
