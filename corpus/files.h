// Whole files, read and written.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "corpus/error.h"

namespace assay {

// Regular files only, so that a pipe or a device cannot make it wait.
Result<std::string> ReadFile(const std::filesystem::path& path);

// For files that nobody else reads yet.
Result<void> WriteFile(const std::filesystem::path& path, std::string_view contents);

}  // namespace assay
