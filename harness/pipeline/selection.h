// Which cases a run is about.
#pragma once

#include "corpus/discover.h"
#include "harness/console.h"
#include "harness/pipeline/pipeline.h"

namespace assay {

// The folder in the names of the bundled cases that the generator makes.
inline constexpr char kGeneratedPrefix[] = "generated";

struct Selection {
  std::vector<corpus::Case> cases;    // Sorted by name; never empty.
  std::vector<std::string> left_out;  // Bundled cases that these toolchains cannot be asked for.
  std::shared_ptr<Scratch> generated;
};

// The cases of the settings' paths, or the bundled corpus. Fails if a program
// that they need is missing. All shards get the same selection.
Result<Selection> SelectCases(const Pipeline& pipeline, Console& console);

// Whether a case needs an instruction that this machine lacks, which shows only once it has been
// tried. Such a case is left out if it is assay's own.
bool IsBeyondThisProcessor(const oracle::Judgement& judgement);

// Writes the generator's programs for `seed` under `folder`. Gives their number.
Result<size_t> WriteGenerated(uint64_t seed, const std::filesystem::path& folder);

}  // namespace assay
