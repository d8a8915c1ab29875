#include "oracle/pc/state.h"

namespace assay::oracle::pc {
namespace {

// Unicorn's HF_* bits.
enum ModeBit : uint32_t {
  kRingBits = 3,
  kInterruptShadow = 1 << 3,
  kWideCode = 1 << 4,
  kWideStack = 1 << 5,
  kAddsSegmentBases = 1 << 6,
  kProtected = 1 << 7,
  kLongCode = 1 << 15,
  kRunsSse = 1 << 22,
  kPreventsAccess = 1 << 23,
  // Ours. Unicorn keeps translations apart by all of these bits, so locked instructions need a look
  // only while it is set.
  kDetectsSplitLocks = 1 << 30,
};

constexpr uint32_t kUsableSegment = kPresent | kCodeOrData | kWritableOrReadable | kAccessed;

}  // namespace

SegmentCache UnpackDescriptor(uint16_t selector, uint64_t descriptor) {
  SegmentCache segment{
      .selector = selector,
      .base = (descriptor >> 16 & 0xffffff) | (descriptor >> 56 << 24),
      .limit = static_cast<uint32_t>((descriptor & 0xffff) | (descriptor >> 32 & 0xf0000)),
      .flags = static_cast<uint32_t>(descriptor >> 32)};
  if (segment.Has(kPageGranular)) segment.limit = segment.limit << 12 | 0xfff;
  return segment;
}

SegmentCache RealModeSegment(uint16_t selector) {
  return {selector, uint64_t{selector} * 16, 0xffff, kUsableSegment};
}

SegmentCache FlatSegment(uint16_t selector, uint32_t bits) {
  return {selector, 0, 0xffffffff, kUsableSegment | kPageGranular | bits};
}

int State::Bits() const {
  if ((mode & kLongCode) != 0) return 64;
  return (mode & kWideCode) != 0 ? 32 : 16;
}

bool State::InInterruptShadow() const { return (mode & kInterruptShadow) != 0; }

bool State::DetectsSplitLocks() const { return (mode & kDetectsSplitLocks) != 0; }

void State::DetectSplitLocks(bool on) {
  mode = on ? mode | kDetectsSplitLocks : mode & ~kDetectsSplitLocks;
}

uint64_t State::SegmentBase(int segment) const {
  return Bits() == 64 && segment < kFs ? 0 : segments[segment].base;
}

void State::UpdateMode() {
  mode &= ~(kRingBits | kInterruptShadow | kWideCode | kWideStack | kAddsSegmentBases | kProtected |
            kLongCode | kRunsSse | kPreventsAccess);
  if (Enables(kSavesSse)) mode |= kRunsSse;
  if (Enables(kAccessPrevention)) mode |= kPreventsAccess;
  mode |= segments[kSs].Ring();
  if (!RealMode()) mode |= kProtected;
  if (LongMode() && segments[kCs].Has(kLong)) {
    mode |= kWideCode | kWideStack | kLongCode;
    return;
  }
  if (segments[kCs].Has(kBig)) mode |= kWideCode;
  if (segments[kSs].Has(kBig)) mode |= kWideStack;
  const bool flat = (segments[kDs].base | segments[kEs].base | segments[kSs].base) == 0;
  if (RealMode() || !segments[kCs].Has(kBig) || !flat) mode |= kAddsSegmentBases;
}

}  // namespace assay::oracle::pc
