// Faults in the legacy prefixes, and in VEX.pp, which stands for them.
#include "mutants/encoding.h"
#include "mutants/faults/faults.h"

namespace assay::mutants {
namespace {

constexpr uint8_t kPp66 = 1;

void Drop66(const Draft& it) {
  ReplacePrefix(it.fields, kOperandSizePrefix, 0);
  if (it.fields.vex.pp == kPp66) it.fields.vex.pp = 0;
}

void Add66(const Draft& it) {
  if (!it.fields.vex.present) {
    it.fields.prefixes[x86::kOperandSizeSlot] = kOperandSizePrefix;
  } else if (it.fields.vex.pp == 0) {
    it.fields.vex.pp = kPp66;
  }
}

// The two differ in their lowest bit, also as VEX.pp.
void SwapF2AndF3(const Draft& it) {
  if (uint8_t& prefix = it.fields.prefixes[x86::kRepeatSlot]; prefix != 0) prefix ^= 1;
  if (it.fields.vex.pp > kPp66) it.fields.vex.pp ^= 1;
}

template <x86::PrefixSlot kSlot>
void DropPrefix(const Draft& it) {
  it.fields.prefixes[kSlot] = 0;
}

void ChangeSegment(const Draft& it) {
  constexpr uint8_t kFs = 0x64;
  constexpr uint8_t kGs = 0x65;
  uint8_t& prefix = it.fields.prefixes[x86::kSegmentSlot];
  if (prefix != 0) prefix = prefix == kFs ? kGs : kFs;
}

constexpr std::string_view kSegmentAdvice =
    "Reach memory through a segment whose base differs from the others'.";

constexpr Fault kPrefixFaults[] = {
    {"66-dropped", Drop66, "0x66 is missing: the operand size, or the instruction, is another.",
     "Fill whole registers and the memory around the operand, and print all of them.",
     Reach::kBoth},
    {"66-added", Add66, "A stray 0x66 makes the operand size, or the instruction, another.",
     "Use values whose upper bits matter, and print whole registers."},
    {"f2-f3-swapped", SwapF2AndF3, "F2 stands for F3, and F3 for F2.",
     "Use values that differ as singles and doubles, or strings that differ part of the way.",
     Reach::kBoth},
    {"segment-dropped", DropPrefix<x86::kSegmentSlot>, "A segment override is missing.",
     kSegmentAdvice, Reach::kBoth},
    {"segment-changed", ChangeSegment, "A segment override names fs, or gs for fs.", kSegmentAdvice,
     Reach::kBoth},
    {"67-dropped", DropPrefix<x86::kAddressSizeSlot>,
     "0x67 is missing, so the address has the mode's own size.",
     "Use the other address size, with stray bits above it in the registers.", Reach::kBoth},
    {"lock-dropped", DropPrefix<x86::kLockSlot>, "`lock` is missing.",
     "In a kernel with split-lock detection on, lock an access across two cache lines. A byte "
     "crosses none, so only the structure layer sees those.",
     Reach::kBoth},
    {"rep-dropped", DropPrefix<x86::kRepeatSlot>, "`rep`, or a mandatory F2 or F3, is missing.",
     "Repeat more than once, or print the whole of a vector register.", Reach::kBoth},
};

}  // namespace

std::span<const Fault> PrefixFaults() { return kPrefixFaults; }

}  // namespace assay::mutants
