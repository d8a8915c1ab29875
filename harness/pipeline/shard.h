// One machine's part of a run.
#pragma once

#include "harness/pipeline/pipeline.h"
#include "reports/record.h"

namespace assay {

// The settings' shard. Its hash covers the cases' files and the toolchains' names.
Result<reports::Shard> ChooseShard(const Pipeline& pipeline,
                                   const std::vector<corpus::Case>& cases);

// Deals items out like cards, so that neighbours, which cost about the same, are spread evenly.
inline bool InShard(size_t position, const reports::Shard& shard) {
  return position % shard.count == static_cast<size_t>(shard.index - 1);
}

}  // namespace assay
