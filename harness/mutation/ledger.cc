#include "harness/mutation/ledger.h"

#include <algorithm>

namespace assay {
namespace {

using mutants::Evidence;

// Lower is stronger; all kills are equal.
int WeaknessOf(Evidence evidence) {
  if (Kills(evidence)) return 0;
  return evidence == Evidence::kStructure ? 1 : evidence == Evidence::kBuild ? 2 : 3;
}

}  // namespace

mutants::Outcome Ledger::Entry::GetOutcome() const {
  if (Kills(evidence)) return mutants::Outcome::kKilled;
  return ran ? mutants::Outcome::kSurvived : mutants::Outcome::kUncovered;
}

void Ledger::Record(size_t program, const Sighting& sighting) {
  Entry& entry = entries_[sighting.mutant];
  if (sighting.evidence != Evidence::kNone &&
      std::pair(WeaknessOf(sighting.evidence), program) <
          std::pair(WeaknessOf(entry.evidence), entry.program)) {
    entry.evidence = sighting.evidence;
    entry.program = program;
  }
  entry.ran |= sighting.ran;
  entry.crashed = (entry.crashed || sighting.crashed) && !Kills(entry.evidence);
  if (sighting.evidence == Evidence::kNone) changing_[program].push_back(sighting.mutant);
}

Sweep::Mutants Ledger::Unkilled(Sweep::Mutants mutants, size_t program) const {
  std::erase_if(mutants, [&](uint32_t mutant) {
    return Kills(entries_[mutant].evidence) && entries_[mutant].program < program;
  });
  return mutants;
}

Sweep::Mutants Ledger::Unseen(size_t program) const {
  Sweep::Mutants unseen = changing_[program];
  std::erase_if(unseen, [&](uint32_t mutant) {
    const Entry& entry = entries_[mutant];
    return Kills(entry.evidence) ||
           (entry.evidence == Evidence::kStructure && entry.program < program);
  });
  return unseen;
}

}  // namespace assay
