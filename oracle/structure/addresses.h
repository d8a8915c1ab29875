// The ways in which two addresses can be one place, as far as the images show.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>

#include "oracle/structure/builds.h"
#include "oracle/structure/pairing.h"

namespace assay::oracle {

class Addresses {
 public:
  Addresses(const Builds& builds, const Pairing& pairing);

  // In a piece, at its end, in padding, or aligned after a section.
  bool SamePlace(Pair address) const;

  // Where one linker merges equal constants, another may keep each copy.
  bool SameConstant(Pair address) const;

  // Each has a symbol of one name there, outside the sections or at their edges; or its ELF header.
  bool SameLinkerSymbol(Pair address) const;

  // It has moved along with some data near it.
  bool BesideData(Pair address) const;

  // It leads into what the linker generates, or to one of its symbols that the candidate lacks.
  // `from_linker` if the source shows that such a symbol is meant.
  bool OnlyLinkerKnows(Pair address, bool from_linker) const;

  bool AnythingMoved() const { return anything_moved_; }

 private:
  bool AfterSection(Pair address) const;
  std::span<const Label> EdgeLabelsAt(uint64_t address) const;

  const Builds& builds_;
  const Pairing& pairing_;
  bool anything_moved_ = false;
  std::set<Pair> data_by_shift_;  // Each data piece's ends, as {shift, reference address}.
  std::map<const Region*, Piece> extents_;  // From the first to the last byte in the candidate.
};

}  // namespace assay::oracle
