// The unit in which data is paired.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "oracle/structure/builds.h"
#include "oracle/structure/pairing.h"

namespace assay::oracle {

// A reason to think that two addresses are one place.
struct Hint {
  enum class Weight : uint8_t {
    kFound,    // The bytes were looked for, and are there.
    kAccess,   // Code reads or writes both.
    kLabel,    // The source names a label there, and the candidate's number implies the other.
    kPointer,  // The same pointer holds both; it may point beside the object that it is meant for.
    kEqual,    // The same number is both; it may be a literal.
  };

  Pair at;
  Weight weight = Weight::kPointer;

  auto operator<=>(const Hint&) const = default;  // NOLINT(modernize-use-nullptr)
};

// What a number that the source computes says of where one of its labels is. The labels in `trial`
// and in code count as known.
std::optional<Hint> HintFrom(const Builds& builds, const Pairing& pairing, const Piece& trial,
                             const Formula& formula, const Number& number);

// Data with no label and no hint inside it, so that no tool can have split it.
struct Atom {
  const Region* region = nullptr;
  const Label* label = nullptr;  // At its start.
  uint64_t start = 0;
  uint64_t end = 0;
  std::vector<uint64_t> options;  // Candidate addresses, the likeliest first.
  bool hinted = false;
  bool accessed = false;
  bool firm = false;  // A symbol or an access says where it is.

  // Where the outline says that it must be, given where the piece before it surely is.
  std::optional<uint64_t> due;

  bool Sized() const { return label && label->symbol->size > 0; }

  // It may be just the label at the end of something else, and then padding.
  bool MayBeEmpty() const { return !Sized() && !accessed; }
};

// All of the reference that is neither paired, nor padding, nor a slot. `hints` are sorted.
std::vector<Atom> CutAtoms(const Builds& builds, const Pairing& pairing,
                           const std::vector<Piece>& slots, const std::vector<Hint>& hints);

std::span<const Hint> HintsIn(const std::vector<Hint>& hints, const Atom& atom);

// The address up to which all that differs between the atom and the candidate's bytes at `option`
// looks like pointers or padding. Lists in `pointers` those that it passes.
uint64_t FitsUntil(const Builds& builds, const Pairing& pairing, const Atom& atom, uint64_t option,
                   std::vector<Hint>* pointers = nullptr);

// The mode in which padding at this address is to be read; 0 outside code.
int PaddingMode(const Builds& builds, const Pairing& pairing, const Region& region,
                uint64_t address);

// If the reference's byte at `address` is padding, where that padding starts; not before `start`.
std::optional<uint64_t> PaddingStart(const View& view, uint64_t start, uint64_t address,
                                     uint64_t limit, int bits);

// Whether the reference holds only padding from `address` to the end of the atom.
bool EndsInPadding(const Builds& builds, const Pairing& pairing, const Atom& atom,
                   uint64_t address);

}  // namespace assay::oracle
