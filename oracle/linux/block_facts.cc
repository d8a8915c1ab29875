#include "oracle/linux/block_facts.h"

#include <algorithm>

#include "oracle/linux/faults.h"
#include "oracle/unicorn/distrust.h"

namespace assay::oracle::linux_model {
namespace {

constexpr uint32_t kInstructionsPerWork = 4;

bool Forbidden(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  if (info.mnemonic == ZYDIS_MNEMONIC_INT) {
    return info.raw.imm[0].value.u != 0x80 && info.raw.imm[0].value.u != 3;
  }
  if (info.mnemonic == ZYDIS_MNEMONIC_MOV)
    return (info.attributes & ZYDIS_ATTRIB_IS_PRIVILEGED) != 0;
  return info.meta.category == ZYDIS_CATEGORY_IO || info.meta.category == ZYDIS_CATEGORY_IOSTRINGOP;
}

// Unicorn checks neither a segment's limit nor its type, and has no Linux to set up the rest of the
// processor. So it gets only code that stays in one mode and uses segments in the simplest way.
bool LeavesFlatModel(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  const bool narrow = instruction.Bits() == 32;
  switch (info.mnemonic) {
    case ZYDIS_MNEMONIC_SYSCALL:
      return narrow;
    case ZYDIS_MNEMONIC_SYSENTER:
    case ZYDIS_MNEMONIC_IRET:
    case ZYDIS_MNEMONIC_IRETD:
    case ZYDIS_MNEMONIC_IRETQ:
    case ZYDIS_MNEMONIC_INT1:
    case ZYDIS_MNEMONIC_SGDT:
    case ZYDIS_MNEMONIC_SIDT:
    case ZYDIS_MNEMONIC_SMSW:
      return true;
    default:
      break;
  }
  if (info.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR) return true;
  if (info.meta.isa_set == ZYDIS_ISA_SET_I286PROTECTED) return true;
  // Makers disagree on what this prefix does to a branch.
  if (info.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE &&
      (info.attributes & ZYDIS_ATTRIB_HAS_OPERANDSIZE) != 0 && info.raw.rex.W == 0) {
    return true;
  }
  return std::ranges::any_of(instruction.Operands(), [&](const ZydisDecodedOperand& operand) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
      return narrow && operand.mem.segment == ZYDIS_REGISTER_CS && IsWritten(operand);
    }
    return IsSegmentRegister(operand) &&
           (info.mnemonic != ZYDIS_MNEMONIC_MOV ||
            (operand.reg.value == ZYDIS_REGISTER_SS && IsWritten(operand)));
  });
}

// In 32-bit code, loading ds or es ends Unicorn's block, but loading fs or gs does not.
void StudySegments(const Decoded& instruction, BlockFacts& facts) {
  const ZydisInstructionAttributes attributes = instruction.Info().attributes;
  const bool fs = (attributes & ZYDIS_ATTRIB_HAS_SEGMENT_FS) != 0;
  const bool gs = (attributes & ZYDIS_ATTRIB_HAS_SEGMENT_GS) != 0;
  if (facts.changes_state) {
    facts.needs_steps |= fs || gs;
  } else if (instruction.Bits() == 32) {
    facts.uses_fs |= fs;
    facts.uses_gs |= gs;
  }
  facts.changes_state |= LoadsSegment(instruction);
}

std::optional<Obstacle::Kind> ObstacleIn(const Decoded& instruction, size_t room) {
  if (!instruction.Valid()) return Obstacle::Kind::kUndecodable;
  if (IsUndefined(instruction)) return std::nullopt;
  if (Forbidden(instruction)) return Obstacle::Kind::kForbidden;
  if (instruction.Length() > room || Distrusted(instruction) || LeavesFlatModel(instruction)) {
    return Obstacle::Kind::kDistrusted;
  }
  return std::nullopt;
}

// A 32-bit cmpxchg that succeeds must leave the top of rax alone, but Unicorn clears it. Every lock
// of a C library has one, after an instruction that has cleared the top anyway.
class TopOfRax {
 public:
  bool LostBy(const Decoded& instruction) {
    const ZydisDecodedInstruction& info = instruction.Info();
    if (instruction.Bits() != 64) return false;
    if (info.mnemonic == ZYDIS_MNEMONIC_CMPXCHG && info.operand_width == 32) return !clear_;
    for (const ZydisDecodedOperand& operand : instruction.Operands()) {
      if (operand.type != ZYDIS_OPERAND_TYPE_REGISTER || !IsWritten(operand)) continue;
      if (operand.reg.value == ZYDIS_REGISTER_RAX) clear_ = false;
      if (operand.reg.value == ZYDIS_REGISTER_EAX) {
        clear_ |= (operand.actions & ZYDIS_OPERAND_ACTION_WRITE) != 0;
      }
    }
    return false;
  }

 private:
  bool clear_ = false;
};

void StudyAlignment(std::string_view block, int bits, BlockFacts& facts) {
  Residues residues;
  for (uint32_t offset = 0; offset < block.size();) {
    const Decoded instruction(block.substr(offset), bits);
    if (const ZydisDecodedOperand* operand = AlignedOperand(instruction)) {
      const std::optional<Residue> address = residues.Address(instruction, *operand);
      facts.needs_steps |= !address;
      if (address && !std::ranges::contains(facts.aligned, *address, &AlignedAccess::address)) {
        facts.aligned.push_back({offset, *address});
      }
    }
    residues.Step(instruction);
    offset += instruction.Length();
  }
}

}  // namespace

BlockFacts StudyBlock(std::string_view bytes, size_t size, int bits) {
  BlockFacts facts;
  uint32_t count = 0;
  size_t aligned_end = 0;
  TopOfRax top_of_rax;
  for (uint32_t offset = 0; offset < size; ++count) {
    const Decoded instruction(bytes.substr(offset), bits);
    if (const auto kind = ObstacleIn(instruction, size - offset)) {
      facts.obstacle = {*kind, offset};
      break;
    }
    const ZydisDecodedInstruction& info = instruction.Info();
    if (!facts.inexact && (Inexact(instruction) || top_of_rax.LostBy(instruction)))
      facts.inexact = offset;
    offset += instruction.Length();
    if (AlignedOperand(instruction) != nullptr) aligned_end = offset;
    StudySegments(instruction, facts);
    facts.changes_state |= info.mnemonic == ZYDIS_MNEMONIC_POPF ||
                           info.mnemonic == ZYDIS_MNEMONIC_POPFD ||
                           info.mnemonic == ZYDIS_MNEMONIC_POPFQ;
  }
  facts.work = std::max((count + kInstructionsPerWork - 1) / kInstructionsPerWork, 1U);
  StudyAlignment(bytes.substr(0, aligned_end), bits, facts);
  return facts;
}

}  // namespace assay::oracle::linux_model
