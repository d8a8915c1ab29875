// What a number must be in the candidate, by the source's formula and the places of its labels.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "oracle/structure/builds.h"
#include "oracle/structure/pairing.h"

namespace assay::oracle {

// What the source says of one number.
struct Origin {
  bool literal = false;

  // It gives the reference's number. Of a relocation such as x@tpoff, or a statement that was
  // misread, there is none: then only the images can tell.
  const Formula* formula = nullptr;

  // Whether the statement does arithmetic between labels.
  bool relates_labels = false;
};

Origin OriginOf(const Builds& builds, const Number& number);

// A number in data that a formula gives.
struct DataField {
  Number number;
  Pair end;
  const Formula* formula = nullptr;
};

// Nothing unless the computation is such a number. The candidate's lies `shift` further.
std::optional<DataField> FieldOf(const Builds& builds, const Computation& computation,
                                 uint64_t shift);

// Where a label has to lie in the candidate for a number to be right.
struct ImpliedPlace {
  const Place* place = nullptr;
  Pair at;
};

class Predictor {
 public:
  // `trial`, if any, is data that counts as paired; no other data then does.
  Predictor(const Builds& builds, const Pairing& pairing, const Piece* trial = nullptr)
      : builds_(builds), pairing_(pairing), trial_(trial) {}

  // The candidate's address, by the statement that begins there or the one that ends there.
  std::optional<uint64_t> ByWhatFollows(uint64_t address) const;
  std::optional<uint64_t> ByWhatPrecedes(uint64_t address) const;

  // Whether the pairing has so much as a suggestion for each label of the formula.
  bool Locates(const Formula& formula) const;

  // Whether the pairing leaves no doubt where any label of the formula went.
  bool Knows(const Formula& formula) const;

  // Whether the places that the pairing suggests give the candidate's number.
  bool Confirms(const Formula& formula, const Number& number) const;

  // One for each label in doubt that could make up the difference by itself.
  std::vector<ImpliedPlace> Implications(const Formula& formula, const Number& number) const;

  // Of the only label in doubt, if there is just one.
  std::optional<ImpliedPlace> SoleImplication(const Formula& formula, const Number& number) const;

 private:
  struct Whereabouts {
    size_t place = 0;
    std::vector<uint64_t> options;  // In the candidate.
    bool sure = false;
  };

  const Piece* Usable(const Piece* piece) const;
  Whereabouts Locate(size_t index) const;
  std::vector<Whereabouts> LocateAll(const Formula& formula) const;
  static bool AnyValue(const Formula& formula, const std::vector<Whereabouts>& labels,
                       const std::function<bool(uint64_t)>& accepts);

  const Builds& builds_;
  const Pairing& pairing_;
  const Piece* trial_;
};

}  // namespace assay::oracle
