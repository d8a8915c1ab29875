// The rules that lead from a program to a verdict. They execute guests, so they belong in workers.
#pragma once

#include "harness/pipeline/pipeline.h"

namespace assay {

// `reference` is the pipeline's trial of the same program.
Result<oracle::Judgement> Judge(Pipeline& pipeline, const Program& program, const Trial& reference);

// Whether the reference's own run, `usual`, changes when the program moves.
Result<bool> DependsOnLayout(Pipeline& pipeline, const Program& program,
                             const oracle::Observation& usual);

}  // namespace assay
