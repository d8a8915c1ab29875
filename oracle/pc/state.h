// The processor's registers, hidden parts included.
#pragma once

#include <array>
#include <cstdint>

namespace assay::oracle::pc {

enum General : uint8_t { kAx, kCx, kDx, kBx, kSp, kBp, kSi, kDi, kR11 = 11 };
enum SegmentName : uint8_t { kEs, kCs, kSs, kDs, kFs, kGs };

enum Flag : uint32_t {
  kCarryFlag = 1 << 0,
  kReservedFlag = 1 << 1,
  kZeroFlag = 1 << 6,
  kTrapFlag = 1 << 8,
  kInterruptFlag = 1 << 9,
  kNestedTaskFlag = 1 << 14,
  kResumeFlag = 1 << 16,
  kVirtual8086Flag = 1 << 17,
  kAlignmentFlag = 1 << 18,
};

// Bits of cr4.
enum Feature : uint32_t {
  kCountersForUsers = 1 << 8,
  kSavesSse = 1 << 9,
  kVmx = 1 << 13,
  kSaferMode = 1 << 14,
  kContextIdentifiers = 1 << 17,
  kXsave = 1 << 18,
  kAccessPrevention = 1 << 21,
  kProtectionKeys = 1 << 22,
  kControlFlowEnforcement = 1 << 23,
};

// Bits of cr0.
constexpr uint64_t kEmulatesX87 = 1 << 2;
constexpr uint64_t kTaskSwitched = 1 << 3;
constexpr uint64_t kWriteProtect = 1 << 16;

constexpr uint32_t kSysenterCs = 0x174;
constexpr uint32_t kTscAux = 0xc000'0103;

constexpr bool IsCanonical(uint64_t address) {
  return address + (uint64_t{1} << 47) < uint64_t{1} << 48;
}

// Bits of a descriptor's second double word.
enum DescriptorBit : uint32_t {
  kAccessed = 1 << 8,
  kWritableOrReadable = 1 << 9,
  kConforming = 1 << 10,
  kCode = 1 << 11,  // In a TSS or a gate, this bit says that it is not the 16-bit kind.
  kCodeOrData = 1 << 12,
  kPresent = 1 << 15,
  kLong = 1 << 21,
  kBig = 1 << 22,
  kPageGranular = 1 << 23,
};

struct SegmentCache {
  uint32_t selector = 0;
  uint64_t base = 0;
  uint32_t limit = 0;
  uint32_t flags = 0;

  int Ring() const { return flags >> 13 & 3; }
  bool Has(uint32_t bits) const { return (flags & bits) == bits; }
};

SegmentCache UnpackDescriptor(uint16_t selector, uint64_t descriptor);
SegmentCache RealModeSegment(uint16_t selector);
// Ring 0, over the whole address space. `bits` adds kCode, kBig or kLong.
SegmentCache FlatSegment(uint16_t selector, uint32_t bits);

// Laid out as Unicorn's CPUX86State begins, since its API hides the segments' caches and the mode.
// Processor checks that layout when it starts.
struct Registers {
  std::array<uint64_t, 16> registers;
  uint64_t ip;
  uint64_t flags;
  std::array<uint64_t, 4> lazy_flags;
  uint32_t mode;  // What translated code depends on; see UpdateMode.
  uint32_t more_mode;
  std::array<SegmentCache, 6> segments;
  SegmentCache ldt, task, gdt, idt;
  std::array<uint64_t, 5> cr;
};

struct State : Registers {
  uint64_t efer;

  bool RealMode() const { return (cr[0] & 1) == 0; }
  bool Paging() const { return (cr[0] >> 31 & 1) != 0; }
  bool LongMode() const { return (efer >> 10 & 1) != 0; }
  bool Virtual8086() const { return (flags & kVirtual8086Flag) != 0; }
  bool ProtectedMode() const { return !RealMode() && !Virtual8086(); }
  bool Enables(Feature feature) const { return (cr[4] & feature) != 0; }
  int Ring() const { return mode & 3; }
  int Bits() const;
  int StackBits() const { return Bits() == 64 ? 64 : segments[kSs].Has(kBig) ? 32 : 16; }
  int LinearBits() const { return Bits() == 64 ? 64 : 32; }
  // Right after sti or a load of ss, no interrupt is taken.
  bool InInterruptShadow() const;
  bool Interruptible() const { return (flags & kInterruptFlag) != 0 && !InInterruptShadow(); }

  bool DetectsSplitLocks() const;
  void DetectSplitLocks(bool on);

  // Zero for the segments that 64-bit code ignores.
  uint64_t SegmentBase(int segment) const;
  uint64_t InstructionAddress() const { return SegmentBase(kCs) + ip; }

  // Call after changing a segment or cr4, or finishing an instruction on the processor's behalf.
  void UpdateMode();
};

}  // namespace assay::oracle::pc
