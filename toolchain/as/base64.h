// The encoding of RFC 4648, in which gcc writes strings that are mostly not text.
#pragma once

#include <string>
#include <string_view>

namespace smith {

// Appends to `bytes`. False unless the text is whole groups of four, with `=` only at its end.
bool DecodeBase64(std::string_view text, std::string& bytes);

}  // namespace smith
