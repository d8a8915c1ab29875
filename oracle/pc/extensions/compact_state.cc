// The compacted form of xsave's area, for the x87 and SSE. Unicorn has only the standard form.
#include <array>
#include <cstring>

#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

enum Component : uint8_t { kX87State = 1, kSseState = 2 };

constexpr uint64_t kCompacted = uint64_t{1} << 63;

// Offsets in the area.
constexpr int kMxcsrAt = 24;
constexpr int kX87RegistersAt = 32;
constexpr int kSseRegistersAt = 160;
constexpr int kHeaderAt = 512;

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

// As with Unicorn's own xsave, the last x87 opcode and its two pointers are zero.
void SaveX87(Execution& it, const Execution::Place& area) {
  const uint64_t status = it.engine.Get(Register::kX87Status);
  const uint64_t tags = it.engine.Get(Register::kX87Tags);
  uint64_t in_use = 0;
  for (int i = 0; i < 8; ++i) {
    if ((tags >> 2 * i & 3) != 3) in_use |= 1 << i;
    const auto value = it.engine.GetX87(static_cast<int>(((status >> 11) + i) % 8));
    it.Store(area + (kX87RegistersAt + 16 * i), std::string(BytesOf(value)) + std::string(6, '\0'));
  }
  const std::array<uint64_t, 3> words = {it.engine.Get(Register::kX87Control) | status << 16 |
                                         in_use << 32};
  it.Store(area, BytesOf(words));
}

void SaveSse(Execution& it, const Execution::Place& area) {
  it.StoreNumber(area + kMxcsrAt, 8, it.engine.Get(Register::kMxcsr) | uint64_t{0xffff} << 32);
  for (int i = 0; i < SseRegisterCount(it); ++i) {
    it.Store(area + (kSseRegistersAt + 16 * i), BytesOf(it.engine.GetXmm(i)));
  }
}

// A processor need not notice that a component is still as it began, and this one never does.
void SaveCompacted(Execution& it) {
  const uint64_t components = RequestedComponents(it);
  if (components > (kX87State | kSseState)) it.Unsupported("state beyond the x87's and SSE's");
  const Execution::Place area = it.PlaceOf(0);
  if ((components & kX87State) != 0) SaveX87(it, area);
  if ((components & kSseState) != 0) SaveSse(it, area);
  it.Store(area + kHeaderAt, BytesOf(std::array{components, components | kCompacted}));
}

struct LegacyArea {
  uint16_t control = 0x37f;
  uint16_t status = 0;
  uint8_t in_use = 0;
  std::array<uint8_t, 19> last_instruction{};
  uint32_t mxcsr = 0x1f80;
  uint32_t mxcsr_mask = 0;
  struct alignas(16) {
    std::array<uint8_t, 10> value;
  } x87[8]{};
  std::array<std::array<uint8_t, 16>, 16> sse{};
};

void RestoreX87(Engine& engine, const LegacyArea& area) {
  uint64_t tags = 0;
  for (int i = 0; i < 8; ++i) {
    if ((area.in_use >> i & 1) == 0) tags |= 3 << 2 * i;
    engine.SetX87(((area.status >> 11) + i) % 8, area.x87[i].value);
  }
  engine.Set(Register::kX87Control, area.control);
  engine.Set(Register::kX87Status, area.status);
  engine.Set(Register::kX87Tags, tags);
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
  if (components > (kX87State | kSseState)) it.Unsupported("state beyond the x87's and SSE's");
  const auto area =
      (saved & components) != 0 ? LoadAs<LegacyArea>(it, it.PlaceOf(0)) : LegacyArea{};
  const LegacyArea sse = (saved & components & kSseState) != 0 ? area : LegacyArea{};
  it.Require(sse.mxcsr <= 0xffff, kGeneralProtection);
  if (!it.Going()) return;
  if ((components & kX87State) != 0) {
    RestoreX87(it.engine, (saved & kX87State) != 0 ? area : LegacyArea{});
  }
  if ((components & kSseState) == 0) return;
  it.engine.Set(Register::kMxcsr, sse.mxcsr);
  for (int i = 0; i < SseRegisterCount(it); ++i) it.engine.SetXmm(i, sse.sse[i]);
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
