// Carries what the source says of one build over to another.
#pragma once

#include "oracle/structure/builds.h"
#include "oracle/structure/pairing.h"

namespace assay::oracle {

// The facts that `builds` has learnt, in the candidate's addresses. What is not paired drops out.
SourceFacts FactsOfCandidate(const Builds& builds, const Pairing& pairing);

}  // namespace assay::oracle
