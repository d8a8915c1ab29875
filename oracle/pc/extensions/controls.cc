// The control registers and MSRs that turn extensions on, or describe them.
#include <algorithm>
#include <array>
#include <utility>

#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

constexpr auto kReadOnlyMsrs = std::to_array<std::pair<uint32_t, uint64_t>>({
    {0x3a, 5},  // The firmware has allowed VMX, and locked it.
    {0x480, kVmcsRevision | 0x0018'1000'0000'0000U},  // A VMCS is a page of write-back memory.
    {0x486, kCr0UnderVmx},  // The bits that VMX needs in cr0, those it allows, and so for cr4.
    {0x487, 0xffff'ffff},
    {0x488, kVmx},
    {0x489, 0x00f7'27ff},
    {0x48c, 0x0000'0f01'0630'4140},  // Four-level EPT with dirty bits; every invept and invvpid.
});

constexpr uint32_t kFlowControlMsr = 0x6a2;
constexpr uint32_t kRing0ShadowStackMsr = 0x6a4;
constexpr uint32_t kSupervisorStatesMsr = 0xda0;

uint32_t MsrNumber(const State& state) { return state.registers[kCx]; }

const auto* FindReadOnlyMsr(uint32_t number) {
  return std::ranges::find(kReadOnlyMsrs, number, &std::pair<uint32_t, uint64_t>::first);
}

// `value` is what rdmsr gives, and what wrmsr sets.
void AccessMsr(Execution& it, uint64_t& value) {
  if (it.Is(ZYDIS_MNEMONIC_WRMSR)) {
    value = it.EdxEax();
  } else {
    it.SetEdxEax(value);
  }
}

void ReadOnlyMsr(Execution& it) {
  it.Require(it.Is(ZYDIS_MNEMONIC_RDMSR), kGeneralProtection);
  it.SetEdxEax(FindReadOnlyMsr(MsrNumber(it.state))->second);
}

void FlowControlMsr(Execution& it) {
  constexpr uint64_t kModelled =
      kShadowStacks | kShadowStackWrites | kBranchTracking | kNotrackAllowed | kAwaitsEndbr;
  uint64_t& control = it.extensions.flow_control;
  AccessMsr(it, control);
  it.Require((control & 0x3c0) == 0, kGeneralProtection);
  if ((control & ~kModelled) != 0) it.Unsupported("CET's treatment of legacy code");
}

void Ring0ShadowStackMsr(Execution& it) {
  uint64_t& address = it.extensions.ring_0_shadow_stack;
  AccessMsr(it, address);
  it.Require(IsCanonical(address) && address % 4 == 0, kGeneralProtection);
}

void SupervisorStatesMsr(Execution& it) {
  uint64_t components = 0;
  AccessMsr(it, components);
  if (components != 0) it.Unsupported("saving a supervisor's state");
}

void SetCr0(Execution& it) {
  const uint64_t value = it.Get(1);
  it.RequireRing0();
  it.Require(!it.extensions.InVmxOperation() || (value & kCr0UnderVmx) == kCr0UnderVmx,
             kGeneralProtection);
  it.Require(!it.state.Enables(kControlFlowEnforcement) || (value & kWriteProtect) != 0,
             kGeneralProtection);
  it.LeaveToUnicorn();
}

// Unicorn enforces protection keys, but would drop the bit that turns them on. For CET, the machine
// must stop to see the change.
void SetCr4(Execution& it) {
  const uint64_t value = it.Get(1);
  it.RequireRing0();
  it.Require(!it.extensions.InVmxOperation() || (value & kVmx) != 0, kGeneralProtection);
  it.Require((value & kControlFlowEnforcement) == 0 || (it.state.cr[0] & kWriteProtect) != 0,
             kGeneralProtection);
  if (((value | it.state.cr[4]) & (kProtectionKeys | kControlFlowEnforcement)) == 0) {
    it.LeaveToUnicorn();
  }
  it.state.cr[4] = value;
  if (it.Going()) it.engine.ForgetAddressTranslations();
}

}  // namespace

Model ControlModel(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  if (info.mnemonic != ZYDIS_MNEMONIC_MOV || info.opcode != 0x22) return nullptr;
  const ZydisRegister name = instruction.Operands()[0].reg.value;
  return name == ZYDIS_REGISTER_CR0 ? SetCr0 : name == ZYDIS_REGISTER_CR4 ? SetCr4 : nullptr;
}

Model MsrModel(const State& state) {
  switch (MsrNumber(state)) {
    case kFlowControlMsr:
      return FlowControlMsr;
    case kRing0ShadowStackMsr:
      return Ring0ShadowStackMsr;
    case kSupervisorStatesMsr:
      return SupervisorStatesMsr;
    default:
      return FindReadOnlyMsr(MsrNumber(state)) != kReadOnlyMsrs.end() ? ReadOnlyMsr : nullptr;
  }
}

}  // namespace assay::oracle::pc
