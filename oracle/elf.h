// Reads x86 ELF executables.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "oracle/image.h"

namespace assay::oracle {

// 32 or 64, if the bytes start as an ELF file of that class does.
std::optional<int> ElfBits(std::string_view file);

// Takes any bytes, in time and memory linear in their number. What a loader would refuse is an
// error; sections and symbols, which no loader reads, are left out where they are damaged.
std::expected<Image, std::string> LoadElf(std::string file);

}  // namespace assay::oracle
