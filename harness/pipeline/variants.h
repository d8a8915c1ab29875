// Judges each variant of each case, on all cores.
#pragma once

#include <functional>

#include "harness/console.h"
#include "harness/pipeline/oracle_wire.h"
#include "harness/pipeline/pipeline.h"
#include "reports/record.h"

namespace assay {

struct VariantResult {
  oracle::Judgement judgement;  // Its text names no temporary folder.
  std::string notes;            // Empty unless the reference was tried and someone took notes.

  void serialize(auto& archive) { archive(judgement, notes); }
};

// Looks at a program, in a worker, and gives what it saw as bytes.
using NoteTaker = std::function<std::string(const Program&, const Trial& reference)>;

// For workers.
Result<VariantResult> JudgeVariant(Pipeline& pipeline, const corpus::Case& subject,
                                   const std::string& variant, const NoteTaker& take_notes = {});

struct VariantRun {
  const std::vector<corpus::Case>& cases;
  reports::Shard shard;
  NoteTaker take_notes;
  // Called in the order of the cases and their variants, whichever worker is quicker.
  std::function<void(const corpus::Case&, const std::string& variant, VariantResult)> done;
};

// A variant whose worker dies is inconclusive.
Result<void> JudgeVariants(Pipeline& pipeline, const VariantRun& run, Console& console);

}  // namespace assay
