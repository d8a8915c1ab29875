// Faults in the REX prefix. R, X and B are the same bits in a VEX prefix, and are dropped there
// too.
#include <algorithm>

#include "mutants/encoding.h"
#include "mutants/faults/faults.h"

namespace assay::mutants {
namespace {

template <bool x86::Rex::* kBit>
void DropRexBit(const Draft& it) {
  KeepExtensionBytes(it.fields);
  it.fields.rex.*kBit = false;
}

void DropRexW(const Draft& it) {
  if (!it.fields.vex.present) DropRexBit<&x86::Rex::w>(it);
}

void DropBareRex(const Draft& it) { it.fields.rex.bare = false; }

bool IsHighByte(const x86::Operand& operand) {
  return operand.reg.kind == x86::RegisterClass::kHighByte;
}

void AddRexToHighByte(const Draft& it) {
  if (it.instruction.mode != x86::Mode::k64) return;
  it.fields.rex.bare |= std::ranges::any_of(it.instruction.operands, IsHighByte);
}

bool NeedsRex(const x86::Operand& operand) {
  const x86::Register& reg = operand.reg;
  return reg.kind == x86::RegisterClass::kQword ||
         (reg.kind == x86::RegisterClass::kByte && reg.number >= 4) ||
         std::max({reg.number, operand.base.number, operand.index.number}) >= 8;
}

void AcceptHighByteWithRex(Parsed& it) {
  auto& operands = it.instruction.operands;
  if (std::ranges::none_of(operands, NeedsRex)) return;
  for (x86::Operand& operand : operands) {
    if (IsHighByte(operand)) operand.reg.kind = x86::RegisterClass::kByte;
  }
}

void PutRexFirst(const Draft& it) {
  const x86::Rex rex = it.fields.rex;
  const int bits = rex.w << 3 | rex.r << 2 | rex.x << 1 | static_cast<int>(rex.b);
  if (it.fields.vex.present || (bits == 0 && !rex.bare)) return;
  if (PushPrefix(it.fields, 0x40 | bits)) it.fields.rex = {};
}

constexpr Fault kRexFaults[] = {
    {"rex-w-dropped", DropRexW, "REX.W is clear, so a 64-bit operation has 32 bits.",
     "Use values whose upper halves matter, and print all 64 bits.", Reach::kBoth},
    {"rex-r-dropped", DropRexBit<&x86::Rex::r>, "ModRM.reg names register 0 to 7 for 8 to 15.",
     "Use a register above 7 as that operand, with another value in the one below.", Reach::kBoth},
    {"rex-x-dropped", DropRexBit<&x86::Rex::x>, "The index is register 0 to 7 for 8 to 15.",
     "Index memory by a register above 7, with another value in the one below.", Reach::kBoth},
    {"rex-b-dropped", DropRexBit<&x86::Rex::b>, "The base or r/m register is 0 to 7 for 8 to 15.",
     "Use a register above 7 there, with another value in the one below.", Reach::kBoth},
    {"bare-rex-dropped", DropBareRex, "spl, bpl, sil and dil get no REX, so they are ah to bh.",
     "Use sil or dil with no register above 7, and print it.", Reach::kBoth},
    {"rex-added", AddRexToHighByte, "ah to bh get a REX, so they are spl, bpl, sil and dil.",
     "Use ah, ch, dh or bh, and print it.", Reach::kBoth},
    {"high-byte-accepted", AcceptHighByteWithRex,
     "ah to bh are accepted beside an operand that needs a REX.",
     "No run can: add a case such as `mov ah, sil` that must be rejected."},
    {"rex-before-prefix", PutRexFirst,
     "The REX stands before a legacy prefix or fwait, where the processor ignores it.",
     "Use a register above 7 in an instruction that also has a prefix.", Reach::kBoth},
};

}  // namespace

std::span<const Fault> RexFaults() { return kRexFaults; }

}  // namespace assay::mutants
