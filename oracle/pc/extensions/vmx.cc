// Intel's VMX, in root operation: all that a hypervisor does before it enters a guest.
#include <fmt/core.h>

#include <array>

#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

enum VmxError : uint8_t {
  kVmcallInRoot = 1,
  kVmclearBadAddress = 2,
  kVmclearOfVmxonRegion = 3,
  kVmresumeNotLaunched = 5,
  kVmptrldBadAddress = 9,
  kVmptrldOfVmxonRegion = 10,
  kVmptrldBadRevision = 11,
  kNoSuchField = 12,
  kReadOnlyField = 13,
  kVmxonInRoot = 15,
  kBadInvalidation = 28,
};

// The name of a field of the VMCS.
struct VmcsField {
  enum Width : uint8_t { kWord, kQuad, kLong, kNatural };

  int WidthCode() const { return static_cast<int>(code >> 13 & 3); }
  int Type() const { return static_cast<int>(code >> 10 & 3); }
  int Index() const { return static_cast<int>(code >> 1 & 0x1ff); }
  bool UpperHalf() const { return (code & 1) != 0; }
  bool ReadOnly() const { return Type() == 1; }
  int Size() const {
    return WidthCode() == kWord ? 2 : WidthCode() == kLong || UpperHalf() ? 4 : 8;
  }

  // The layout is the processor's own affair. Here each field has 8 bytes, after the revision.
  Execution::Place In(uint64_t vmcs) const {
    const int slot = 1 + (WidthCode() * 4 + Type()) * 24 + Index();
    return Execution::Physical(vmcs) + (slot * 8 + (UpperHalf() ? 4 : 0));
  }

  // Those that every processor with VMX has, and the EPT pointer. They start each row of indexes.
  bool Known() const {
    static constexpr std::array<std::array<uint8_t, 4>, 4> kCounts = {
        {{1, 0, 8, 7}, {7, 1, 2, 0}, {14, 8, 22, 1}, {8, 6, 20, 12}}};
    return Index() < kCounts[WidthCode()][Type()] || (code | 1) == 0x201b;
  }

  uint64_t code;
};

constexpr VmcsField kErrorField{0x4400};

void RequireVmxMode(Execution& it, bool enabled) {
  const bool compatibility_mode = it.state.LongMode() && it.state.Bits() != 64;
  it.Require(enabled && it.state.ProtectedMode() && !compatibility_mode, kInvalidOpcode);
  it.RequireRing0();
  it.SetArithmeticFlags(0);  // Success, unless it fails.
}

void RequireRoot(Execution& it) { RequireVmxMode(it, it.extensions.InVmxOperation()); }

void VmFail(Execution& it, VmxError error) {
  const uint64_t vmcs = it.extensions.current_vmcs;
  it.SetArithmeticFlags(vmcs == kNoRegion ? kCarryFlag : kZeroFlag);
  if (vmcs != kNoRegion) it.StoreNumber(kErrorField.In(vmcs), 4, error);
}

bool HasCurrentVmcs(Execution& it) {
  if (it.extensions.current_vmcs == kNoRegion) it.SetArithmeticFlags(kCarryFlag);
  return it.extensions.current_vmcs != kNoRegion;
}

bool HasRevision(Execution& it, uint64_t region) {
  return it.LoadNumber(Execution::Physical(region), 4) == kVmcsRevision;
}

void Vmxon(Execution& it) {
  RequireVmxMode(it, it.state.Enables(kVmx));
  if (it.extensions.InVmxOperation()) return VmFail(it, kVmxonInRoot);
  it.Require((it.state.cr[0] & kCr0UnderVmx) == kCr0UnderVmx, kGeneralProtection);
  const uint64_t region = it.Get(0);
  if (!IsPageFrame(region) || !HasRevision(it, region)) return it.SetArithmeticFlags(kCarryFlag);
  it.extensions.vmxon_region = region;
}

void Vmxoff(Execution& it) {
  RequireRoot(it);
  it.extensions.vmxon_region = it.extensions.current_vmcs = kNoRegion;
}

void Vmptrld(Execution& it) {
  RequireRoot(it);
  const uint64_t vmcs = it.Get(0);
  if (!IsPageFrame(vmcs)) return VmFail(it, kVmptrldBadAddress);
  if (vmcs == it.extensions.vmxon_region) return VmFail(it, kVmptrldOfVmxonRegion);
  if (!HasRevision(it, vmcs)) return VmFail(it, kVmptrldBadRevision);
  it.extensions.current_vmcs = vmcs;
}

void Vmptrst(Execution& it) {
  const uint64_t flags = it.state.flags;
  RequireRoot(it);
  it.state.flags = flags;
  it.Set(0, it.extensions.current_vmcs);
}

void Vmclear(Execution& it) {
  RequireRoot(it);
  const uint64_t vmcs = it.Get(0);
  if (!IsPageFrame(vmcs)) return VmFail(it, kVmclearBadAddress);
  if (vmcs == it.extensions.vmxon_region) return VmFail(it, kVmclearOfVmxonRegion);
  if (vmcs == it.extensions.current_vmcs) it.extensions.current_vmcs = kNoRegion;
}

// Whether the current VMCS has the field. If not, the instruction has failed.
bool HasField(Execution& it, VmcsField field) {
  if (!HasCurrentVmcs(it)) return false;
  if ((field.code & ~uint64_t{0x6fff}) != 0 ||
      (field.UpperHalf() && field.WidthCode() != VmcsField::kQuad)) {
    VmFail(it, kNoSuchField);
    return false;
  }
  if (!field.Known()) it.Unsupported(fmt::format("the VMCS field {:#x}", field.code));
  return field.Known();
}

void Vmread(Execution& it) {
  RequireRoot(it);
  const VmcsField field{it.Get(1)};
  if (!HasField(it, field)) return;
  it.Set(0, it.LoadNumber(field.In(it.extensions.current_vmcs), field.Size()));
}

void Vmwrite(Execution& it) {
  RequireRoot(it);
  if (!HasCurrentVmcs(it)) return;
  const uint64_t value = it.Get(1);
  const VmcsField field{it.Get(0)};
  if (!HasField(it, field)) return;
  if (field.ReadOnly()) return VmFail(it, kReadOnlyField);
  it.StoreNumber(field.In(it.extensions.current_vmcs), field.Size(), value);
}

// No guest has run, so these two have nothing to forget. They check their operands.
void Invept(Execution& it) {
  RequireRoot(it);
  const uint64_t type = it.Get(0);
  if (type != 1 && type != 2) return VmFail(it, kBadInvalidation);
  const uint64_t pointer = it.LoadPair(1)[0];
  const uint64_t memory_type = pointer & 7;
  const bool four_levels = (pointer & 0xfb8) == 0x18;
  const bool valid = (memory_type == 0 || memory_type == 6) && four_levels &&
                     IsPageFrame(pointer & ~uint64_t{0xfff});
  if (type == 1 && !valid) VmFail(it, kBadInvalidation);
}

void Invvpid(Execution& it) {
  RequireRoot(it);
  const uint64_t type = it.Get(0);
  if (type > 3) return VmFail(it, kBadInvalidation);
  const auto [guest, address] = it.LoadPair(1);
  if (guest > 0xffff || (guest == 0 && type != 2) || (type == 0 && !IsCanonical(address))) {
    VmFail(it, kBadInvalidation);
  }
}

void EnterGuest(Execution& it) {
  RequireRoot(it);
  if (!HasCurrentVmcs(it)) return;
  // After a load of ss the error is another, but Unicorn does not tell that from sti.
  if (it.Is(ZYDIS_MNEMONIC_VMLAUNCH) || it.state.InInterruptShadow()) {
    it.Unsupported("entering a guest");
  }
  VmFail(it, kVmresumeNotLaunched);
}

void Vmcall(Execution& it) {
  RequireRoot(it);
  VmFail(it, kVmcallInRoot);
}

}  // namespace

Model VmxModel(const Decoded& instruction) {
  static constexpr auto kModels = std::to_array<ModelRow>({
      {ZYDIS_MNEMONIC_VMXON, Vmxon},
      {ZYDIS_MNEMONIC_VMXOFF, Vmxoff},
      {ZYDIS_MNEMONIC_VMPTRLD, Vmptrld},
      {ZYDIS_MNEMONIC_VMPTRST, Vmptrst},
      {ZYDIS_MNEMONIC_VMCLEAR, Vmclear},
      {ZYDIS_MNEMONIC_VMREAD, Vmread},
      {ZYDIS_MNEMONIC_VMWRITE, Vmwrite},
      {ZYDIS_MNEMONIC_INVEPT, Invept},
      {ZYDIS_MNEMONIC_INVVPID, Invvpid},
      {ZYDIS_MNEMONIC_VMLAUNCH, EnterGuest},
      {ZYDIS_MNEMONIC_VMRESUME, EnterGuest},
      {ZYDIS_MNEMONIC_VMCALL, Vmcall},
      {ZYDIS_MNEMONIC_VMFUNC, InvalidHere},  // Only for a guest.
  });
  return Lookup(kModels, instruction);
}

}  // namespace assay::oracle::pc
