#include "oracle/pc/extensions/split_lock.h"

namespace assay::oracle::pc {
namespace {

constexpr uint64_t kSplitLockDisable = 1 << 29;
constexpr uint64_t kCacheLineBytes = 64;

// A bit's number in a register can lie outside the operand, which then moves.
uint64_t DistanceOfBit(Execution& it) {
  if (it.Info().meta.category != ZYDIS_CATEGORY_BITBYTE ||
      it.instruction.Operands()[1].type != ZYDIS_OPERAND_TYPE_REGISTER) {
    return 0;
  }
  const int bits = it.Info().operand_width;
  return static_cast<int64_t>(SignExtend(it.Get(1), bits)) >> 3 & -(bits / 8);
}

}  // namespace

void AccessMemoryControl(Execution& it) {
  if (it.Is(ZYDIS_MNEMONIC_RDMSR)) {
    return it.SetEdxEax(it.state.DetectsSplitLocks() ? kSplitLockDisable : 0);
  }
  const uint64_t value = it.EdxEax();
  if ((value & ~kSplitLockDisable) != 0) it.Unsupported("any bit of MSR 0x33 but 29");
  it.state.DetectSplitLocks(value != 0);
}

bool Locks(const Decoded& instruction) {
  if (!instruction.Valid()) return false;
  const ZydisDecodedInstruction& info = instruction.Info();
  const bool locked =
      (info.attributes & ZYDIS_ATTRIB_HAS_LOCK) != 0 || info.mnemonic == ZYDIS_MNEMONIC_XCHG;
  return locked && instruction.Operands()[0].type == ZYDIS_OPERAND_TYPE_MEMORY;
}

void RefuseSplitLock(Execution& it) {
  const size_t size = it.instruction.Operands()[0].size / 8;
  const Execution::Place place = it.PlaceOf(0) + DistanceOfBit(it);
  // A misaligned cmpxchg16b raises #GP anyway.
  if (size == 16 || place.address % kCacheLineBytes + size <= kCacheLineBytes) {
    return it.LeaveToUnicorn();
  }
  it.ProbeForWriting(place, size);
  it.Raise({.vector = kAlignmentCheck});
}

}  // namespace assay::oracle::pc
