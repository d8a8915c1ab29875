// Writes a file that others may be reading.
#pragma once

#include <filesystem>
#include <string_view>

#include "corpus/error.h"

namespace assay {

// Readers see the old contents or the new, never a part. Makes the folders that lead to it.
Result<void> ReplaceFile(const std::filesystem::path& path, std::string_view contents);

}  // namespace assay
