// Tries mutants on witnesses: by execution, then those that escape by structure.
#pragma once

#include <vector>

#include "harness/mutation/nature.h"
#include "harness/mutation/witnesses.h"

namespace assay {

struct Entrant {
  mutants::Mutant mutant;
  Nature nature;
};

struct Fates {
  std::vector<mutants::Fate> scored;  // Sorted by id.
  std::vector<mutants::Fate> controls;
};

// Every control takes part too.
Result<Fates> RunCampaign(Pipeline& pipeline, const std::vector<Witness>& witnesses,
                          std::vector<Entrant> scored, Console& console);

}  // namespace assay
