// The structure layer: compares two builds of one program by meaning, without running them.
#pragma once

#include <string>
#include <vector>

#include "oracle/judgement.h"
#include "oracle/structure/builds.h"
#include "oracle/structure/pairing.h"

namespace assay::oracle {

struct StructureOptions {
  bool scripted = false;  // One linker script laid out both.
  SourceReader* source = nullptr;
};

struct StructureComparison {
  Pairing pairing;
  std::vector<Difference> differences;  // The likeliest cause first.
  std::vector<std::string> uncompared;
  bool guessed = false;  // It rests on a guess that the source would settle.
  bool finished = true;  // False if the images are too unlike to pair within the bound on work.
};

// Unless the images alone show the two alike without a guess, gives `builds` the source's facts
// and compares again.
StructureComparison CompareBuilds(Builds& builds, const StructureOptions& options);

// Whether some instruction, datum or the entry point is wrong, and not just where things lie.
bool BlamesContents(const StructureComparison& comparison);

// A `differ` with both sites and a cause, but no source line and no effect.
Judgement Describe(const Builds& builds, const Difference& difference);

// Those of the wrong instructions, but for `cause`; sorted.
std::vector<std::string> FurtherCauses(const Builds& builds, const StructureComparison& comparison,
                                       const std::string& cause);

// The verdict, by the first difference if there is any.
Judgement Conclude(const Builds& builds, const StructureComparison& comparison);

}  // namespace assay::oracle
