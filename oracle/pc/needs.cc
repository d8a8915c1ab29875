#include "oracle/pc/needs.h"

#include <algorithm>
#include <array>

#include "oracle/pc/extensions/models.h"
#include "oracle/pc/extensions/split_lock.h"
#include "oracle/pc/paging.h"
#include "oracle/unicorn/distrust.h"

namespace assay::oracle::pc {
namespace {

// clang-format off
// Outside the sets that are trusted everywhere, but held to QEMU by the corpus.
constexpr std::array kAlsoTrusted = {
    ZYDIS_MNEMONIC_SYSRET, ZYDIS_MNEMONIC_CLAC, ZYDIS_MNEMONIC_STAC,
    ZYDIS_MNEMONIC_RDFSBASE, ZYDIS_MNEMONIC_RDGSBASE, ZYDIS_MNEMONIC_WRFSBASE,
    ZYDIS_MNEMONIC_WRGSBASE, ZYDIS_MNEMONIC_XGETBV, ZYDIS_MNEMONIC_XSETBV, ZYDIS_MNEMONIC_XSAVE,
    ZYDIS_MNEMONIC_XSAVE64, ZYDIS_MNEMONIC_XSAVEOPT, ZYDIS_MNEMONIC_XSAVEOPT64,
    ZYDIS_MNEMONIC_XRSTOR, ZYDIS_MNEMONIC_XRSTOR64, ZYDIS_MNEMONIC_PREFETCH,
    ZYDIS_MNEMONIC_PREFETCHW, ZYDIS_MNEMONIC_RDPKRU, ZYDIS_MNEMONIC_WRPKRU};

// Invalid always, or in some states of the processor that Unicorn checks for.
constexpr std::array kMayBeInvalid = {
    ZYDIS_MNEMONIC_UD0, ZYDIS_MNEMONIC_UD1, ZYDIS_MNEMONIC_UD2, ZYDIS_MNEMONIC_RSM,
    ZYDIS_MNEMONIC_ARPL, ZYDIS_MNEMONIC_LAR, ZYDIS_MNEMONIC_LSL, ZYDIS_MNEMONIC_LLDT,
    ZYDIS_MNEMONIC_LTR, ZYDIS_MNEMONIC_SLDT, ZYDIS_MNEMONIC_STR, ZYDIS_MNEMONIC_VERR,
    ZYDIS_MNEMONIC_VERW};
// clang-format on

bool IsListed(const auto& list, const Decoded& instruction) {
  return std::ranges::contains(list, instruction.Info().mnemonic);
}

int PortPrivilege(const State& state) { return state.flags >> 12 & 3; }

bool Names(const Decoded& instruction, ZydisRegister name) {
  return std::ranges::any_of(instruction.Operands(), [&](const ZydisDecodedOperand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && operand.reg.value == name;
  });
}

}  // namespace

std::vector<const ZydisDecodedOperand*> WideOperands(const Decoded& instruction,
                                                     const State& state) {
  std::vector<const ZydisDecodedOperand*> operands;
  const ZydisDecodedInstruction& info = instruction.Info();
  const bool touches_nothing = info.meta.category == ZYDIS_CATEGORY_WIDENOP ||
                               info.meta.category == ZYDIS_CATEGORY_PREFETCH ||
                               info.mnemonic == ZYDIS_MNEMONIC_INVLPG;
  if (!state.RealMode() || info.address_width != 32 || touches_nothing) return operands;
  for (const ZydisDecodedOperand& operand : instruction.Operands()) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && operand.mem.type == ZYDIS_MEMOP_TYPE_MEM &&
        operand.mem.base != ZYDIS_REGISTER_SP) {
      operands.push_back(&operand);
    }
  }
  return operands;
}

Need NeedOf(std::string_view bytes, const Decoded& instruction, const State& state) {
  if (!instruction.Valid()) return instruction.CutShort() ? Need::kNothing : Need::kInvalid;
  const ZydisDecodedInstruction& info = instruction.Info();
  if (std::ranges::count(bytes, 0) == kLongestInstruction) return Need::kEmptyMemory;
  if (state.RealMode() && info.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY &&
      info.encoding != ZYDIS_INSTRUCTION_ENCODING_3DNOW) {
    return Need::kInvalid;
  }
  if (ModelOf(instruction) != nullptr) return Need::kModelled;
  switch (info.mnemonic) {
    case ZYDIS_MNEMONIC_SYSCALL:
    case ZYDIS_MNEMONIC_SYSENTER:
      return Need::kSystemCall;
    case ZYDIS_MNEMONIC_RDTSC:
    case ZYDIS_MNEMONIC_RDTSCP:
      return Need::kTimeStamp;
    case ZYDIS_MNEMONIC_SMSW:
      return info.raw.modrm.mod == 3 && info.operand_width == 32 ? Need::kStatusWord
                                                                 : Need::kNothing;
    case ZYDIS_MNEMONIC_RDMSR:
    case ZYDIS_MNEMONIC_WRMSR:
      return Need::kKnownMsr;
    default:
      break;
  }
  if (Distrusted(instruction) && !IsListed(kAlsoTrusted, instruction)) return Need::kDistrusted;
  if (info.mnemonic == ZYDIS_MNEMONIC_MOV && info.opcode_map == ZYDIS_OPCODE_MAP_0F) {
    if (Names(instruction, ZYDIS_REGISTER_CR8)) return Need::kTaskPriority;
    const bool writes_debug_register = info.opcode == 0x23;
    if (writes_debug_register && (info.raw.modrm.reg | 2) == 7) return Need::kDebugControl;
  }
  const bool uses_port =
      info.meta.category == ZYDIS_CATEGORY_IO || info.meta.category == ZYDIS_CATEGORY_IOSTRINGOP;
  if (uses_port && state.Ring() > PortPrivilege(state)) return Need::kPortPermission;
  const bool checked = AlignedOperand(instruction) != nullptr ||
                       !WideOperands(instruction, state).empty() ||
                       (state.DetectsSplitLocks() && Locks(instruction));
  return checked ? Need::kAddressChecks : Need::kNothing;
}

std::vector<uint64_t> FindSpecial(const State& state, Memory& memory, uint64_t address,
                                  uint64_t size) {
  const std::string block = Fetch(state, memory, address, size + kLongestInstruction);
  std::vector<uint64_t> found;
  for (size_t at = 0; at < std::min(size, block.size());) {
    const std::string_view bytes = std::string_view(block).substr(at, kLongestInstruction);
    const Decoded instruction(bytes, state.Bits());
    const Need need = NeedOf(bytes, instruction, state);
    if (need != Need::kNothing) found.push_back(address + at);
    if (!instruction.Valid() || need == Need::kEmptyMemory) break;
    at += instruction.Length();
  }
  return found;
}

bool RightlyInvalid(const Decoded& instruction, const State& state) {
  if (!instruction.Valid() || IsListed(kMayBeInvalid, instruction) ||
      IsListed(kAlsoTrusted, instruction)) {
    return true;
  }
  const bool emulates_x87 = (state.cr[0] & kEmulatesX87) != 0;
  const bool saves_sse = state.Enables(kSavesSse);
  return std::ranges::any_of(instruction.Operands(), [&](const ZydisDecodedOperand& operand) {
    if (operand.type != ZYDIS_OPERAND_TYPE_REGISTER) return false;
    const ZydisRegisterClass kind = ZydisRegisterGetClass(operand.reg.value);
    const bool sse = kind == ZYDIS_REGCLASS_XMM || operand.reg.value == ZYDIS_REGISTER_MXCSR;
    return (sse && !saves_sse) || (emulates_x87 && (sse || kind == ZYDIS_REGCLASS_MMX));
  });
}

}  // namespace assay::oracle::pc
