// The compacted form of xsave's area, for the x87 and SSE. Unicorn has only the standard form.
#include <array>
#include <cstddef>
#include <cstring>

#include "oracle/pc/extensions/floating_state.h"
#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

enum Component : uint8_t { kX87State = 1, kSseState = 2 };

constexpr uint64_t kCompacted = uint64_t{1} << 63;
constexpr uint32_t kMxcsrBits = 0xffff;
constexpr size_t kHeaderAt = sizeof(FloatingState);

int SseRegisterCount(const Execution& it) { return it.state.Bits() == 64 ? 16 : 8; }

template <typename Value>
Value LoadAs(Execution& it, const Execution::Place& place) {
  Value value{};
  std::memcpy(&value, it.Load(place, sizeof value).data(), sizeof value);
  return value;
}

// Makes the checks that all these instructions share. Returns the components that it asks for.
uint64_t RequestedComponents(Execution& it) {
  it.Require(it.state.Enables(kXsave), kInvalidOpcode);
  it.Require((it.state.cr[0] & kTaskSwitched) == 0, kNoX87);
  if (it.Info().meta.isa_set == ZYDIS_ISA_SET_XSAVES) it.RequireRing0();
  it.Require(it.PlaceOf(0).address % 64 == 0, kGeneralProtection);
  return it.EdxEax() & it.extensions.xcr0;
}

void RequireKnownComponents(Execution& it, uint64_t components) {
  if (components > (kX87State | kSseState)) it.Unsupported("state beyond the x87's and SSE's");
}

// As with Unicorn's own xsave, the last x87 opcode and its two pointers are zero.
void SaveX87(Execution& it, const Execution::Place& area) {
  FloatingState now;
  GetX87State(it.engine, now);
  it.Store(area, BytesOf(now).substr(0, offsetof(FloatingState, mxcsr)));
  it.Store(area + offsetof(FloatingState, st), BytesOf(now.st));
}

void SaveSse(Execution& it, const Execution::Place& area) {
  it.StoreNumber(area + offsetof(FloatingState, mxcsr), 4, it.engine.Get(Register::kMxcsr));
  it.StoreNumber(area + offsetof(FloatingState, mxcsr_mask), 4, kMxcsrBits);
  for (int i = 0; i < SseRegisterCount(it); ++i) {
    it.Store(area + offsetof(FloatingState, xmm) + i * sizeof(FloatingState::Slot),
             BytesOf(it.engine.GetXmm(i)));
  }
}

// A processor need not notice that a component is still as it began, and this one never does.
void SaveCompacted(Execution& it) {
  const uint64_t components = RequestedComponents(it);
  RequireKnownComponents(it, components);
  const Execution::Place area = it.PlaceOf(0);
  if ((components & kX87State) != 0) SaveX87(it, area);
  if ((components & kSseState) != 0) SaveSse(it, area);
  it.Store(area + kHeaderAt, BytesOf(std::array{components, components | kCompacted}));
}

void Restore(Execution& it) {
  const uint64_t components = RequestedComponents(it);
  const auto header = LoadAs<std::array<uint64_t, 8>>(it, it.PlaceOf(0) + kHeaderAt);
  const uint64_t saved = header[0];
  const uint64_t format = header[1];
  if (format < kCompacted && it.Info().meta.isa_set != ZYDIS_ISA_SET_XSAVES) {
    return it.LeaveToUnicorn();
  }
  it.Require(format >= kCompacted && (format & ~it.extensions.xcr0) == kCompacted &&
                 (saved & ~(format ^ kCompacted)) == 0 &&
                 header == std::array<uint64_t, 8>{saved, format},
             kGeneralProtection);
  RequireKnownComponents(it, components);
  const auto area =
      (saved & components) != 0 ? LoadAs<FloatingState>(it, it.PlaceOf(0)) : FloatingState{};
  const FloatingState sse = (saved & components & kSseState) != 0 ? area : FloatingState{};
  it.Require(sse.mxcsr <= kMxcsrBits, kGeneralProtection);
  if (!it.Going()) return;
  if ((components & kX87State) != 0) {
    SetX87State(it.engine, (saved & kX87State) != 0 ? area : FloatingState{});
  }
  if ((components & kSseState) == 0) return;
  it.engine.Set(Register::kMxcsr, sse.mxcsr);
  for (int i = 0; i < SseRegisterCount(it); ++i) it.engine.SetXmm(i, sse.xmm[i]);
}

// Notes the values that Unicorn accepts.
void Xsetbv(Execution& it) {
  const uint64_t value = it.EdxEax();
  if (it.state.Enables(kXsave) && it.state.Ring() == 0 &&
      LowBits(it.state.registers[kCx], 32) == 0 && value < 8 && (value & kX87State) != 0) {
    it.extensions.xcr0 = value;
  }
  it.LeaveToUnicorn();
}

}  // namespace

Model CompactStateModel(const Decoded& instruction) {
  static constexpr auto kModels = std::to_array<ModelRow>({
      {ZYDIS_MNEMONIC_XSAVEC, SaveCompacted},
      {ZYDIS_MNEMONIC_XSAVEC64, SaveCompacted},
      {ZYDIS_MNEMONIC_XSAVES, SaveCompacted},
      {ZYDIS_MNEMONIC_XSAVES64, SaveCompacted},
      {ZYDIS_MNEMONIC_XRSTOR, Restore},
      {ZYDIS_MNEMONIC_XRSTOR64, Restore},
      {ZYDIS_MNEMONIC_XRSTORS, Restore},
      {ZYDIS_MNEMONIC_XRSTORS64, Restore},
      {ZYDIS_MNEMONIC_XSETBV, Xsetbv},
  });
  return Lookup(kModels, instruction);
}

}  // namespace assay::oracle::pc
