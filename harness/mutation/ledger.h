// Gathers sightings, in any order, into outcomes that do not depend on that order.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/mutation/sweep.h"

namespace assay {

class Ledger {
 public:
  static constexpr size_t kNoProgram = SIZE_MAX;

  struct Entry {
    mutants::Evidence evidence = mutants::Evidence::kNone;
    size_t program = kNoProgram;  // The first to give evidence of that strength.
    bool ran = false;
    bool crashed = false;

    mutants::Outcome GetOutcome() const;
  };

  Ledger(size_t mutants, size_t programs) : entries_(mutants), changing_(programs) {}

  void Record(size_t program, const Sighting& sighting);
  const Entry& operator[](size_t mutant) const { return entries_[mutant]; }

  // Those that no earlier program is known to kill. A later program's kill does not count, so that
  // the first killer is found whichever worker is quicker.
  Sweep::Mutants Unkilled(Sweep::Mutants mutants, size_t program) const;

  // Those that change the program and escaped execution, unless an earlier one shows them.
  Sweep::Mutants Unseen(size_t program) const;

 private:
  std::vector<Entry> entries_;
  std::vector<Sweep::Mutants> changing_;  // By program: those that changed it and were not killed.
};

}  // namespace assay
