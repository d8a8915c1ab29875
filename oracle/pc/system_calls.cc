#include "oracle/pc/system_calls.h"

namespace assay::oracle::pc {
namespace {

enum EntryMsr : uint32_t {
  kSysenterSp = 0x175,
  kSysenterIp = 0x176,
  kStar = 0xc000'0081,
  kLongTarget = 0xc000'0082,
  kCompatibleTarget = 0xc000'0083,
  kFlagMask = 0xc000'0084,
};

constexpr uint64_t kLegacyFlagMask = kInterruptFlag | kResumeFlag | kVirtual8086Flag;

void EnterKernel(State& state, uint16_t selector, uint64_t ip, uint64_t flag_mask) {
  selector &= ~3;
  state.segments[kCs] = FlatSegment(selector, kCode | (state.LongMode() ? kLong : kBig));
  state.segments[kSs] = FlatSegment(selector + 8, kBig);
  state.ip = state.LongMode() ? ip : static_cast<uint32_t>(ip);
  state.flags = (state.flags & ~flag_mask) | kReservedFlag;
  state.UpdateMode();
}

}  // namespace

// As AMD defines it, and QEMU runs it: in every protected mode.
std::optional<Event> Syscall(State& state, int length, Engine& engine) {
  if ((state.efer & 1) == 0 || state.RealMode()) return Event{.vector = kInvalidOpcode};
  const uint64_t star = engine.GetMsr(kStar);
  state.registers[kCx] = state.ip + length;
  if (state.LongMode()) {
    state.registers[kR11] = state.flags & ~uint64_t{kResumeFlag};
    const uint64_t target = engine.GetMsr(state.Bits() == 64 ? kLongTarget : kCompatibleTarget);
    EnterKernel(state, star >> 32, target, engine.GetMsr(kFlagMask) | kResumeFlag);
  } else {
    EnterKernel(state, star >> 32, star, kLegacyFlagMask);
  }
  return std::nullopt;
}

std::optional<Event> Sysenter(State& state, Engine& engine) {
  const uint16_t selector = engine.GetMsr(kSysenterCs);
  if (selector < 4 || state.RealMode()) return Event{.vector = kGeneralProtection};
  state.registers[kSp] = engine.GetMsr(kSysenterSp);
  EnterKernel(state, selector, engine.GetMsr(kSysenterIp), kLegacyFlagMask);
  return std::nullopt;
}

}  // namespace assay::oracle::pc
