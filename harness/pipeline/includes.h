// The files that a build reads beside those that it is given.
#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "corpus/case.h"
#include "harness/toolchains/toolchain.h"

namespace assay {

// All that `.include` and `.incbin` name, directly or not.
// Nothing if that cannot be told from the text, as when a macro makes up a name.
std::optional<std::set<std::filesystem::path>> IncludedFiles(const BuildJob& job);

// Those that a case's keys name, its case.toml, and what its sources are known to include.
std::vector<std::filesystem::path> FilesOfCase(const corpus::Case& subject);

}  // namespace assay
