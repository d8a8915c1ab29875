#include "oracle/unicorn/distrust.h"

#include <algorithm>

namespace assay::oracle {
namespace {

// clang-format off
constexpr std::array kTrustedSets = {
    ZYDIS_ISA_SET_I86, ZYDIS_ISA_SET_I186, ZYDIS_ISA_SET_I286REAL, ZYDIS_ISA_SET_I286PROTECTED,
    ZYDIS_ISA_SET_I386, ZYDIS_ISA_SET_I486, ZYDIS_ISA_SET_I486REAL, ZYDIS_ISA_SET_PENTIUMREAL,
    ZYDIS_ISA_SET_PPRO, ZYDIS_ISA_SET_LONGMODE, ZYDIS_ISA_SET_CMOV, ZYDIS_ISA_SET_LAHF,
    ZYDIS_ISA_SET_FAT_NOP, ZYDIS_ISA_SET_PAUSE, ZYDIS_ISA_SET_CMPXCHG16B, ZYDIS_ISA_SET_POPCNT,
    ZYDIS_ISA_SET_LZCNT, ZYDIS_ISA_SET_BMI1, ZYDIS_ISA_SET_MOVBE,
    ZYDIS_ISA_SET_X87, ZYDIS_ISA_SET_FCMOV, ZYDIS_ISA_SET_SSE3X87, ZYDIS_ISA_SET_PENTIUMMMX,
    ZYDIS_ISA_SET_SSE, ZYDIS_ISA_SET_SSE_PREFETCH, ZYDIS_ISA_SET_SSEMXCSR, ZYDIS_ISA_SET_SSE2,
    ZYDIS_ISA_SET_SSE2MMX, ZYDIS_ISA_SET_SSE3, ZYDIS_ISA_SET_SSSE3, ZYDIS_ISA_SET_SSSE3MMX,
    ZYDIS_ISA_SET_SSE4, ZYDIS_ISA_SET_SSE42, ZYDIS_ISA_SET_FXSAVE, ZYDIS_ISA_SET_FXSAVE64,
    ZYDIS_ISA_SET_AES, ZYDIS_ISA_SET_PCLMULQDQ};

// Whatever their set and their prefixes.
constexpr std::array kAlwaysRight = {
    ZYDIS_MNEMONIC_ENDBR32, ZYDIS_MNEMONIC_ENDBR64, ZYDIS_MNEMONIC_UD1};

// Within those sets.
constexpr std::array kWrongResults = {
    // Reads the host's clock.
    ZYDIS_MNEMONIC_RDTSC,
    // Hardware approximates these, and Unicorn does so in another way.
    ZYDIS_MNEMONIC_RCPPS, ZYDIS_MNEMONIC_RCPSS, ZYDIS_MNEMONIC_RSQRTPS, ZYDIS_MNEMONIC_RSQRTSS,
    // Computed in double precision.
    ZYDIS_MNEMONIC_FSIN, ZYDIS_MNEMONIC_FCOS, ZYDIS_MNEMONIC_FSINCOS, ZYDIS_MNEMONIC_FPTAN,
    ZYDIS_MNEMONIC_FPATAN, ZYDIS_MNEMONIC_F2XM1, ZYDIS_MNEMONIC_FYL2X, ZYDIS_MNEMONIC_FYL2XP1,
    ZYDIS_MNEMONIC_FPREM, ZYDIS_MNEMONIC_FPREM1,
    // Wrong for some operands.
    ZYDIS_MNEMONIC_DPPS, ZYDIS_MNEMONIC_DPPD,
    ZYDIS_MNEMONIC_PCMPISTRI, ZYDIS_MNEMONIC_PCMPISTRM, ZYDIS_MNEMONIC_PCMPESTRI,
    ZYDIS_MNEMONIC_PCMPESTRM};

// These overwrite their destination while they still read their source.
constexpr std::array kWrongOnOneRegister = {
    ZYDIS_MNEMONIC_PHADDW, ZYDIS_MNEMONIC_PHADDD, ZYDIS_MNEMONIC_PHADDSW, ZYDIS_MNEMONIC_PHSUBW,
    ZYDIS_MNEMONIC_PHSUBD, ZYDIS_MNEMONIC_PHSUBSW};

constexpr std::array kInexactSets = {
    ZYDIS_ISA_SET_SSE3X87, ZYDIS_ISA_SET_SSEMXCSR, ZYDIS_ISA_SET_FXSAVE, ZYDIS_ISA_SET_FXSAVE64};

constexpr std::array kInexactResults = {
    // Of two NaNs, these take the larger instead of the first.
    ZYDIS_MNEMONIC_ADDSS, ZYDIS_MNEMONIC_ADDSD, ZYDIS_MNEMONIC_ADDPS, ZYDIS_MNEMONIC_ADDPD,
    ZYDIS_MNEMONIC_SUBSS, ZYDIS_MNEMONIC_SUBSD, ZYDIS_MNEMONIC_SUBPS, ZYDIS_MNEMONIC_SUBPD,
    ZYDIS_MNEMONIC_MULSS, ZYDIS_MNEMONIC_MULSD, ZYDIS_MNEMONIC_MULPS, ZYDIS_MNEMONIC_MULPD,
    ZYDIS_MNEMONIC_DIVSS, ZYDIS_MNEMONIC_DIVSD, ZYDIS_MNEMONIC_DIVPS, ZYDIS_MNEMONIC_DIVPD,
    ZYDIS_MNEMONIC_HADDPS, ZYDIS_MNEMONIC_HADDPD, ZYDIS_MNEMONIC_HSUBPS, ZYDIS_MNEMONIC_HSUBPD,
    ZYDIS_MNEMONIC_ADDSUBPS, ZYDIS_MNEMONIC_ADDSUBPD,
    // Does not probe the end of its frame.
    ZYDIS_MNEMONIC_ENTER,
    // Saturates. Zydis files some of its forms under SSE3.
    ZYDIS_MNEMONIC_FISTTP,
    // Start MMX even when they read memory.
    ZYDIS_MNEMONIC_CVTPI2PS, ZYDIS_MNEMONIC_CVTPI2PD};

// Besides a prefix that selects them, these take one for their size.
constexpr std::array kTakeTwoPrefixes = {
    ZYDIS_MNEMONIC_POPCNT, ZYDIS_MNEMONIC_LZCNT, ZYDIS_MNEMONIC_TZCNT, ZYDIS_MNEMONIC_CRC32};

constexpr std::array kTakeAnyAlignment = {
    ZYDIS_MNEMONIC_MOVUPS, ZYDIS_MNEMONIC_MOVUPD, ZYDIS_MNEMONIC_MOVDQU, ZYDIS_MNEMONIC_LDDQU,
    ZYDIS_MNEMONIC_MASKMOVDQU, ZYDIS_MNEMONIC_PCMPISTRI, ZYDIS_MNEMONIC_PCMPISTRM,
    ZYDIS_MNEMONIC_PCMPESTRI, ZYDIS_MNEMONIC_PCMPESTRM};
// clang-format on

bool HasPrefix(const ZydisDecodedInstruction& info, uint8_t value) {
  return std::any_of(info.raw.prefixes, info.raw.prefixes + info.raw.prefix_count,
                     [&](const auto& prefix) { return prefix.value == value; });
}

// Where several prefixes could select the instruction, Unicorn picks another than hardware does.
bool MixesPrefixes(const ZydisDecodedInstruction& info) {
  const bool size = HasPrefix(info, 0x66);
  const int repeats = int{HasPrefix(info, 0xf2)} + int{HasPrefix(info, 0xf3)};
  if (repeats == 2) return true;
  if (!size || repeats == 0 || info.opcode_map == ZYDIS_OPCODE_MAP_DEFAULT) return false;
  return info.operand_width == 64 || !std::ranges::contains(kTakeTwoPrefixes, info.mnemonic);
}

bool WrongInThisForm(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  const bool rex = (info.attributes & ZYDIS_ATTRIB_HAS_REX) != 0;
  if (std::ranges::contains(kWrongOnOneRegister, info.mnemonic) && info.raw.modrm.mod == 3 &&
      instruction.Operands()[0].reg.value == instruction.Operands()[1].reg.value) {
    return true;
  }
  switch (info.mnemonic) {
    case ZYDIS_MNEMONIC_LAHF:  // Takes spl for ah.
    case ZYDIS_MNEMONIC_SAHF:
      return rex;
    case ZYDIS_MNEMONIC_NEG:  // The flags.
      return (info.attributes & ZYDIS_ATTRIB_HAS_LOCK) != 0;
    case ZYDIS_MNEMONIC_CMPXCHG:  // Clears the top of a register that it should not write.
      return instruction.Bits() == 64 && info.operand_width == 32 && info.raw.modrm.mod == 3;
    case ZYDIS_MNEMONIC_POPCNT:  // Take 32 bits to be the default in every mode.
    case ZYDIS_MNEMONIC_MOVBE:
    case ZYDIS_MNEMONIC_CRC32:  // And rejects a size prefix on its byte form.
      return instruction.Operands()[1].size == 8 ? HasPrefix(info, 0x66) : instruction.Bits() == 16;
    case ZYDIS_MNEMONIC_CMPPS:  // Reject a predicate's upper bits, which hardware ignores.
    case ZYDIS_MNEMONIC_CMPPD:
    case ZYDIS_MNEMONIC_CMPSS:
    case ZYDIS_MNEMONIC_CMPSD:
      return info.raw.imm[0].value.u >= 8;
    case ZYDIS_MNEMONIC_ENTER:  // Writes as much of the frame pointer as the stack is wide.
      return info.operand_width != info.stack_width;
    case ZYDIS_MNEMONIC_RET:  // Takes its count to be signed.
      return info.stack_width > 16 && info.raw.imm[0].value.u >= 0x8000;
    case ZYDIS_MNEMONIC_SHLD:  // Count from before their immediate, when relative to rip.
    case ZYDIS_MNEMONIC_SHRD:
      return (info.attributes & ZYDIS_ATTRIB_IS_RELATIVE) != 0 && info.raw.imm[0].size != 0;
    default:  // Reaches for mm8 to mm15.
      return rex && info.meta.isa_set == ZYDIS_ISA_SET_SSSE3MMX;
  }
}

}  // namespace

bool Distrusted(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  // Unicorn runs many VEX instructions as their two-operand SSE kin.
  if (info.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY) return true;
  if (std::ranges::contains(kAlwaysRight, info.mnemonic)) return false;
  return !std::ranges::contains(kTrustedSets, info.meta.isa_set) ||
         std::ranges::contains(kWrongResults, info.mnemonic) || MixesPrefixes(info) ||
         WrongInThisForm(instruction);
}

bool Inexact(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  // C libraries ask for the rounding mode even to print a number.
  if (info.mnemonic == ZYDIS_MNEMONIC_FNSTCW) return false;
  // With a count above 16, which the manuals leave open.
  if (info.mnemonic == ZYDIS_MNEMONIC_SHLD || info.mnemonic == ZYDIS_MNEMONIC_SHRD) {
    return info.operand_width == 16;
  }
  if (std::ranges::contains(kInexactSets, info.meta.isa_set) ||
      std::ranges::contains(kInexactResults, info.mnemonic) ||
      info.meta.isa_ext == ZYDIS_ISA_EXT_X87 || info.meta.isa_ext == ZYDIS_ISA_EXT_MMX) {
    return true;
  }
  return std::ranges::any_of(instruction.Operands(), [](const ZydisDecodedOperand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_REGISTER &&
           ZydisRegisterGetClass(operand.reg.value) == ZYDIS_REGCLASS_MMX;
  });
}

const ZydisDecodedOperand* AlignedOperand(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  if (info.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY ||
      std::ranges::contains(kTakeAnyAlignment, info.mnemonic)) {
    return nullptr;
  }
  for (const ZydisDecodedOperand& operand : instruction.Operands()) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && operand.size == 128 &&
        operand.visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT) {
      return &operand;
    }
  }
  return nullptr;
}

}  // namespace assay::oracle
