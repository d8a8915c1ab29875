// Decides whether the two layouts account for a number: by the source's formula where that is
// known, and otherwise by what the images suggest.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "oracle/structure/addresses.h"
#include "oracle/structure/builds.h"
#include "oracle/structure/pairing.h"

namespace assay::oracle {

class NumberJudge {
 public:
  enum class Finding : uint8_t { kExplained, kWrongLiteral, kUnexplained };

  NumberJudge(const Builds& builds, const Pairing& pairing, std::set<std::string>& uncompared)
      : builds_(builds), pairing_(pairing), addresses_(builds, pairing), uncompared_(uncompared) {}

  Finding InCode(const Number& number);

  // For the differing byte at `at` in `piece`: the end of a number that explains it. Numbers that
  // have a formula are left to WrongField.
  std::optional<uint64_t> InData(const Piece& piece, Pair at);

  // The first number in the piece that is not what its formula gives, changed or not.
  std::optional<Pair> WrongField(const Piece& piece);

  // Looks for unchanged bytes in the piece that may be the address of something that moved.
  void SuspectUnchanged(const Piece& piece);

  const Addresses& Places() const { return addresses_; }

  // Whether it has let something pass that only the source can settle.
  bool Guessed() const { return guessed_; }

 private:
  bool Follows(const Formula& formula, const Number& number);
  bool MayLie(const Place& place, Pair at);
  bool StaysRight(const Number& number);
  bool MayBeLiteral(const Number& number) const;
  bool IsAddress(const Number& number);
  bool IsDistance(const Piece& piece, const Number& field, bool to_code) const;
  bool IsThreadLocal(const Number& number);
  bool ExcuseLinkerAddress(Pair address, bool from_linker);
  bool Excuse(const char* what);

  const Builds& builds_;
  const Pairing& pairing_;
  const Addresses addresses_;
  std::set<std::string>& uncompared_;
  bool guessed_ = false;
  std::map<const Place*, uint64_t> settled_;  // Labels that only their first use has located.
};

}  // namespace assay::oracle
