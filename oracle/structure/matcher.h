// Matches one instruction of each build, and notes their numbers in the stretch that they are part
// of.
#pragma once

#include <string_view>

#include "oracle/structure/operation.h"
#include "oracle/structure/stretch.h"

namespace assay::oracle {

class InstructionMatcher {
 public:
  InstructionMatcher(const Builds& builds, const Pairing& pairing, Stretch& stretch)
      : builds_(builds), pairing_(pairing), stretch_(stretch) {}

  // Most instructions have the same bytes in both builds, or all but a distance. This matches those
  // without decoding the candidate's. The bytes go on past the instruction.
  bool MatchSameForm(const Decoded& ours, std::string_view our_bytes, std::string_view their_bytes,
                     Pair at);

  // Whether the two differ at most in their numbers.
  bool Match(const Decoded& ours, const Decoded& theirs, Pair at);

 private:
  bool IsComputed(Pair at, Pair end) const;
  bool MayHoldAddress(const ZydisDecodedInstruction& info) const;
  void RelaxTableLoads(Operation& ours, Operation& theirs, Pair end);
  void NoteNumbers(const Decoded& instruction, const Operation& ours, const Operation& theirs,
                   Pair at, Pair end);
  void NoteNumber(const Decoded& instruction, const Operand& our, const Operand& their, Pair at,
                  Pair end);
  void CountFromTable(const Operand& ours, const Operand& theirs, bool wide_displacement,
                      Number& number);
  bool Plausible(const Number& number, const Decoded& instruction, Pair end) const;

  const Builds& builds_;
  const Pairing& pairing_;
  Stretch& stretch_;
};

}  // namespace assay::oracle
