// AMD's SVM, on the host's side: all that a hypervisor does before it enters a guest.
#include <array>
#include <utility>

#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

// Where the control block keeps what vmsave and vmload move.
constexpr auto kSavedMsrs = std::to_array<std::pair<uint32_t, uint32_t>>({
    {0x600, 0xc000'0081},  // syscall's four.
    {0x608, 0xc000'0082},
    {0x610, 0xc000'0083},
    {0x618, 0xc000'0084},
    {0x620, 0xc000'0102},  // The base that swapgs brings in.
    {0x628, 0x174},        // sysenter's three.
    {0x630, 0x175},
    {0x638, 0x176},
});

std::array<std::pair<uint32_t, SegmentCache*>, 4> SavedSegments(State& state) {
  return {{{0x440, &state.segments[kFs]},
           {0x450, &state.segments[kGs]},
           {0x470, &state.ldt},
           {0x490, &state.task}}};
}

void RequireSvm(Execution& it) {
  const bool enabled = (it.state.efer >> 12 & 1) != 0;
  it.Require(enabled && !it.state.RealMode(), kInvalidOpcode);
  it.RequireRing0();
}

Execution::Place ControlBlock(Execution& it) {
  RequireSvm(it);
  const uint64_t address = LowBits(it.state.registers[kAx], it.Info().address_width);
  it.Require(IsPageFrame(address), kGeneralProtection);
  return Execution::Physical(address);
}

void Vmsave(Execution& it) {
  const Execution::Place block = ControlBlock(it);
  for (const auto& [offset, segment] : SavedSegments(it.state)) {
    it.StoreNumber(block + offset, 2, segment->selector);
    it.StoreNumber(block + offset + 2, 2,
                   (segment->flags >> 8 & 0xff) | (segment->flags >> 12 & 0xf00));
    it.StoreNumber(block + offset + 4, 4, segment->limit);
    it.StoreNumber(block + offset + 8, 8, segment->base);
  }
  for (const auto& [offset, msr] : kSavedMsrs) {
    it.StoreNumber(block + offset, 8, it.engine.GetMsr(msr));
  }
}

void Vmload(Execution& it) {
  const Execution::Place block = ControlBlock(it);
  for (const auto& [offset, segment] : SavedSegments(it.state)) {
    const uint32_t attributes = it.LoadNumber(block + offset + 2, 2);
    segment->selector = it.LoadNumber(block + offset, 2);
    segment->flags = (attributes & 0xff) << 8 | (attributes & 0xf00) << 12;
    segment->limit = it.LoadNumber(block + offset + 4, 4);
    segment->base = SignExtend(it.LoadNumber(block + offset + 8, 8), 48);
  }
  if (!it.Going()) return;  // Else the rest of the page is there too.
  for (const auto& [offset, msr] : kSavedMsrs) {
    it.engine.SetMsr(msr, it.LoadNumber(block + offset, 8));
  }
}

void Vmrun(Execution& it) {
  ControlBlock(it);
  it.Unsupported("entering a guest");
}

void SetGlobalInterruptFlag(Execution& it) {
  RequireSvm(it);
  it.extensions.global_interrupt_flag = it.Is(ZYDIS_MNEMONIC_STGI);
}

void Invlpga(Execution& it) {
  RequireSvm(it);
  if (it.Going()) it.engine.ForgetAddressTranslations();  // A processor may always forget more.
}

void Skinit(Execution& it) {
  RequireSvm(it);
  it.Unsupported("a secure loader");
}

}  // namespace

Model SvmModel(const Decoded& instruction) {
  static constexpr auto kModels = std::to_array<ModelRow>({
      {ZYDIS_MNEMONIC_VMSAVE, Vmsave},
      {ZYDIS_MNEMONIC_VMLOAD, Vmload},
      {ZYDIS_MNEMONIC_VMRUN, Vmrun},
      {ZYDIS_MNEMONIC_CLGI, SetGlobalInterruptFlag},
      {ZYDIS_MNEMONIC_STGI, SetGlobalInterruptFlag},
      {ZYDIS_MNEMONIC_INVLPGA, Invlpga},
      {ZYDIS_MNEMONIC_SKINIT, Skinit},
      {ZYDIS_MNEMONIC_VMMCALL, InvalidHere},  // Only for a guest.
  });
  return Lookup(kModels, instruction);
}

}  // namespace assay::oracle::pc
