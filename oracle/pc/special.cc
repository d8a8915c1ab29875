#include "oracle/pc/special.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracle/pc/events.h"
#include "oracle/pc/execution.h"
#include "oracle/pc/extensions/models.h"
#include "oracle/pc/extensions/split_lock.h"
#include "oracle/pc/needs.h"
#include "oracle/pc/paging.h"
#include "oracle/pc/system_calls.h"
#include "oracle/unicorn/distrust.h"

namespace assay::oracle::pc {
namespace {

// Those that Unicorn keeps. It reads the others as zero, and forgets what is written to them.
constexpr auto kKnownMsrs = std::to_array<std::pair<uint32_t, uint32_t>>({
    {0x174, 0x176},              // sysenter's.
    {0x200, 0x20f},              // Memory type ranges.
    {0x277, 0x277},              // Page attributes.
    {0x2ff, 0x2ff},              // The default memory type.
    {0xc000'0080, 0xc000'0084},  // EFER, and syscall's.
    {0xc000'0100, 0xc000'0103},  // Segment bases, and rdtscp's.
});

constexpr uint32_t kApicBase = 0x1b;
constexpr uint64_t kTicksPerJump = 100;  // About 1 GHz.

// One look at the instruction at `ip`. Each method returns true if it has settled the instruction.
class Intervention {
 public:
  Intervention(const Decoded& instruction, Hardware& pc, Engine& engine)
      : instruction_(instruction), pc_(pc), state_(pc.state), engine_(engine) {}

  bool Meet(Need need) {
    if (state_.DetectsSplitLocks() && Locks(instruction_) && Follow(RefuseSplitLock)) return true;
    switch (need) {
      case Need::kNothing:
        return false;
      case Need::kEmptyMemory:
        pc_.outcome.Crash("runaway", fmt::format("it ran into empty memory at {:#x}",
                                                 state_.InstructionAddress()));
        return true;
      case Need::kInvalid:
        return Raise(kInvalidOpcode);
      case Need::kModelled:
        return Follow(ModelOf(instruction_));
      case Need::kDistrusted:
        return GiveUp();
      case Need::kSystemCall:
        return SystemCall();
      case Need::kTimeStamp:
        return TimeStamp();
      case Need::kStatusWord:  // Outside 64-bit code, Unicorn would write only half.
        GeneralOperand() = state_.cr[0];
        return Complete();
      case Need::kTaskPriority:
        return state_.Ring() == 0 && TaskPriority();
      case Need::kDebugControl:
        return state_.Ring() == 0 && DebugControl();
      case Need::kKnownMsr:
        return state_.Ring() == 0 && Msr();
      case Need::kPortPermission:
        return !PortPermitted() && Raise(kGeneralProtection);
      case Need::kAddressChecks:
        return PastSegmentEnd() || Misaligned();
    }
    return false;
  }

  bool Follow(Model model) {
    Execution execution(instruction_, pc_, engine_);
    model(execution);
    return execution.Finish();
  }

  bool GiveUp() {
    pc_.outcome.Unsupported(fmt::format("Unicorn cannot be trusted with {} at {:#x}",
                                        ZydisMnemonicGetString(Info().mnemonic),
                                        state_.InstructionAddress()));
    return true;
  }

 private:
  const ZydisDecodedInstruction& Info() const { return instruction_.Info(); }

  bool Raise(Vector vector) {
    Deliver({.vector = vector}, pc_);
    return true;
  }

  bool Complete() {
    state_.ip += instruction_.Length();
    state_.UpdateMode();
    return true;
  }

  bool SystemCall() {
    const std::optional<Event> fault = Info().mnemonic == ZYDIS_MNEMONIC_SYSCALL
                                           ? Syscall(state_, Info().length, engine_)
                                           : Sysenter(state_, engine_);
    if (fault) Deliver(*fault, pc_);
    return true;
  }

  bool TimeStamp() {
    const bool only_in_ring_0 = (state_.cr[4] & 4) != 0;
    if (only_in_ring_0 && state_.Ring() != 0) return Raise(kGeneralProtection);
    const uint64_t stamp = pc_.devices.now() * kTicksPerJump;
    state_.registers[kAx] = LowBits(stamp, 32);
    state_.registers[kDx] = stamp >> 32;
    if (Info().mnemonic == ZYDIS_MNEMONIC_RDTSCP) {
      state_.registers[kCx] = LowBits(engine_.GetMsr(kTscAux), 32);
    }
    return Complete();
  }

  // The register that ModRM.rm names.
  uint64_t& GeneralOperand() {
    return state_.registers[Info().raw.rex.B << 3 | Info().raw.modrm.rm];
  }

  bool TaskPriority() {
    if (instruction_.Operands()[0].reg.value != ZYDIS_REGISTER_CR8) {
      GeneralOperand() = pc_.task_priority;
    } else if (GeneralOperand() > 15) {
      return Raise(kGeneralProtection);
    } else {
      pc_.task_priority = GeneralOperand();
    }
    return Complete();
  }

  // Unicorn's breakpoints would outlive the run.
  bool DebugControl() {
    if ((GeneralOperand() & 0xff) != 0) pc_.outcome.UnknownCall("a hardware breakpoint");
    return pc_.outcome.ended();
  }

  bool ApicBase() {
    auto& registers = state_.registers;
    if (Info().mnemonic == ZYDIS_MNEMONIC_WRMSR) {
      const uint64_t value = registers[kDx] << 32 | LowBits(registers[kAx], 32);
      const uint64_t enabled = 1 << 11;
      if ((value | enabled) != (pc_.apic_base | enabled)) pc_.outcome.UnknownCall("the local APIC");
      pc_.apic_base = value;
    } else {
      registers[kAx] = pc_.apic_base;
      registers[kDx] = 0;
    }
    return Complete();
  }

  bool Msr() {
    const uint32_t number = state_.registers[kCx];
    if (number == kApicBase) return ApicBase();
    if (number == kMemoryControlMsr) return Follow(AccessMemoryControl);
    if (const Model model = MsrModel(state_)) return Follow(model);
    const auto holds = [&](const auto& range) {
      return range.first <= number && number <= range.second;
    };
    if (std::ranges::any_of(kKnownMsrs, holds)) return false;
    pc_.outcome.UnknownCall(fmt::format("MSR {:#x}", number));
    return true;
  }

  // By the bitmap in the TSS, where a clear bit permits.
  bool PortPermitted() {
    const auto word_at = [&](uint32_t offset) -> uint64_t {
      if (offset + 1 > state_.task.limit) return 0xffff'ffff;
      return LittleEndian(Fetch(state_, pc_.memory, state_.task.base + offset, 2));
    };
    const bool has_immediate = Info().raw.imm[0].size != 0;
    const uint16_t port = has_immediate ? Info().raw.imm[0].value.u : state_.registers[kDx];
    const int size = (Info().opcode & 1) == 0 ? 1 : Info().operand_width == 16 ? 2 : 4;
    const uint64_t bitmap = word_at(0x66);
    return state_.task.Has(kCode) && bitmap <= 0xffff &&
           LowBits(word_at(bitmap + port / 8) >> port % 8, size) == 0;
  }

  uint64_t Offset(const ZydisDecodedOperand& operand) {
    return OffsetOf(operand, Info().address_width, state_.ip + Info().length, engine_);
  }

  static int SegmentOf(const ZydisDecodedOperand& operand) {
    return ZydisRegisterGetId(operand.mem.segment);
  }

  bool PastSegmentEnd() {
    const bool repeats = (Info().attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE |
                                               ZYDIS_ATTRIB_HAS_REPNE)) != 0;
    if (repeats && LowBits(state_.registers[kCx], 32) == 0) return false;
    for (const ZydisDecodedOperand* operand : WideOperands(instruction_, state_)) {
      const int segment = SegmentOf(*operand);
      if (Offset(*operand) + operand->size / 8 > uint64_t{state_.segments[segment].limit} + 1) {
        return Raise(segment == kSs ? kStackFault : kGeneralProtection);
      }
    }
    return false;
  }

  bool Misaligned() {
    const ZydisDecodedOperand* operand = AlignedOperand(instruction_);
    return operand != nullptr &&
           (state_.SegmentBase(SegmentOf(*operand)) + Offset(*operand)) % 16 != 0 &&
           Raise(kGeneralProtection);
  }

  const Decoded& instruction_;
  Hardware& pc_;
  State& state_;
  Engine& engine_;
};

}  // namespace

bool Intervene(Hardware& pc, Engine& engine) {
  const std::string bytes = Fetch(pc.state, pc.memory, pc.state.InstructionAddress());
  const Decoded instruction(bytes, pc.state.Bits());
  Intervention intervention(instruction, pc, engine);
  const bool followed = pc.extensions.FollowsBranches(pc.state) && instruction.Valid();
  return (followed && intervention.Follow(FollowBranch)) ||
         intervention.Meet(NeedOf(bytes, instruction, pc.state));
}

void CheckInvalid(Hardware& pc, Engine& engine) {
  const Decoded instruction(Fetch(pc.state, pc.memory, pc.state.InstructionAddress()),
                            pc.state.Bits());
  if (!RightlyInvalid(instruction, pc.state)) Intervention(instruction, pc, engine).GiveUp();
}

std::optional<WideOffset> WideOffset::Of(std::string_view bytes, const State& state) {
  const Decoded instruction(bytes, state.Bits());
  if (NeedOf(bytes, instruction, state) != Need::kAddressChecks) return std::nullopt;
  const auto operands = WideOperands(instruction, state);
  if (operands.size() != 1 || AlignedOperand(instruction) != nullptr || Locks(instruction))
    return std::nullopt;
  return WideOffset(*operands.front());
}

bool WideOffset::IsWithin64K(Engine& engine) const {
  return OffsetOf(operand_, 32, 0, engine) + operand_.size / 8 <= 0x10000;
}

}  // namespace assay::oracle::pc
