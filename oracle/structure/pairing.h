// Which part of the candidate stands for which part of the reference.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracle/structure/builds.h"

namespace assay::oracle {

// Data, or a run of instructions that are equally long in both builds, or one that is not.
struct Piece {
  Pair start;
  Pair end;
  int bits = 0;           // 0 for data.
  bool presumed = false;  // Zeros that might as well lie elsewhere.

  uint64_t Size() const { return end.reference - start.reference; }
  bool Resized() const { return start.Shift() != end.Shift(); }
};

// A number in an instruction or in data that is, or may be, an address.
struct Number {
  enum class Use : uint8_t {
    kBranch,
    kAccess,   // Memory at just this address is read or written.
    kAddress,  // An address, though perhaps of a place before or after the object meant.
    kUnknown,  // May as well be a literal.
  };

  Pair site;  // Of the instruction or datum.
  Pair value;
  Use use = Use::kUnknown;
  uint8_t width = 64;       // In bits.
  uint8_t bits = 0;         // The instruction's mode; 0 in data.
  uint8_t length = 0;       // Of the instruction.
  bool misaligned = false;  // Only the reference's address has the alignment that SSE demands.
  bool unchanged = false;   // The same bytes in both builds.
  const char* field = "";
};

inline constexpr const char* kBranchTarget = "branch target";

struct Difference {
  enum class Kind : uint8_t {
    kInstruction,
    kData,
    kDerived,  // An address, or whatever else may be a mere result of another difference.
    kLayout,
  };

  Kind kind = Kind::kInstruction;
  Pair at;
  int bits = 0;       // The instruction's mode; 0 for data.
  std::string field;  // Empty if the two encodings show it.
  std::string remark;
};

class Pairing {
 public:
  // By reference address.
  const std::map<uint64_t, Piece>& Pieces() const { return pieces_; }

  // It points into itself.
  Pairing() = default;
  Pairing(Pairing&&) = default;
  Pairing& operator=(Pairing&&) = default;

  void Add(const Piece& piece);
  void RemoveData();

  const Piece* At(uint64_t address) const;
  const Piece* Before(uint64_t address) const;  // The last that ends at or before `address`.
  const Piece* After(uint64_t address) const;   // The first that starts at or after it.

  // Whether the two addresses are one place in a piece.
  bool Holds(Pair address) const;

  // Also if they lie at the end of a piece, or between pieces and have moved as all near have.
  bool MovesWithNeighbour(Pair address) const;

  // Whether the two addresses are one place in a piece, or lead there through no-ops.
  bool Joins(const Builds& builds, Pair address, int bits) const;

  // Whether the reference's address lies in code that is paired with some other place.
  bool Contradicts(const Builds& builds, Pair address) const;

  // The global offset table, once 32-bit position-independent code has been seen to compute it.
  std::optional<Pair> table;

 private:
  std::map<uint64_t, Piece> pieces_;

  // What At found of late, by the low bits of the address. Programs use the same ones again and
  // again.
  mutable std::vector<const Piece*> recent_ = std::vector<const Piece*>(256);
};

}  // namespace assay::oracle
