#include "oracle/pc/paging.h"

#include <algorithm>

namespace assay::oracle::pc {
namespace {

enum EntryBit : uint8_t {
  kEntryPresent = 1 << 0,
  kEntryWritable = 1 << 1,
  kEntryUser = 1 << 2,
  kEntryAccessed = 1 << 5,
  kEntryDirty = 1 << 6,
  kEntryLarge = 1 << 7,
};

constexpr uint64_t kFrameBits = 0x000f'ffff'ffff'f000;
constexpr uint64_t kLargePages = 1 << 4;  // In cr4, as is the next.
constexpr uint64_t kWideEntries = 1 << 5;

// A shadow stack's page is dirty but read-only, under writable tables, and serves one privilege.
bool IsShadowStack(uint64_t entry, uint64_t tables, bool for_user) {
  return (entry & (kEntryDirty | kEntryWritable)) == kEntryDirty &&
         (tables & kEntryWritable) != 0 && ((entry & tables & kEntryUser) != 0) == for_user;
}

}  // namespace

std::expected<uint64_t, uint32_t> Translate(const State& state, Memory& memory, uint64_t address,
                                            uint8_t access) {
  if (!state.LongMode()) address &= 0xffffffff;
  if (!state.Paging()) return address;
  const bool wide = (state.cr[4] & kWideEntries) != 0;
  const int entry_size = wide ? 8 : 4;
  const int index_bits = wide ? 9 : 10;
  const int levels = state.LongMode() ? 4 : wide ? 3 : 2;
  const bool writes = (access & kPageWrite) != 0;
  uint64_t needed = (access & kPageUser) != 0 ? kEntryUser : 0;
  if (writes && (needed != 0 || (state.cr[0] & kWriteProtect) != 0)) needed |= kEntryWritable;

  uint64_t table = state.cr[3] & (levels == 3 ? 0xffffffe0 : kFrameBits);
  uint64_t tables = ~uint64_t{0};  // The rights that all the entries so far give.
  for (int level = levels - 1;; --level) {
    const int shift = 12 + level * index_bits;
    const uint64_t place = table + (address >> shift & ((1 << index_bits) - 1)) * entry_size;
    const uint64_t entry = memory.Read(place, entry_size);
    if ((entry & kEntryPresent) == 0) return std::unexpected<uint32_t>(access);
    table = entry & kFrameBits;
    if (levels == 3 && level == 2) continue;  // These four entries carry no rights.
    const bool large = (entry & kEntryLarge) != 0 && (wide || (state.cr[4] & kLargePages) != 0);
    if (level > 0 && !large) {
      tables &= entry;
      continue;
    }
    const bool permitted = (access & kPageShadowStack) != 0
                               ? IsShadowStack(entry, tables, (access & kPageUser) != 0)
                               : (tables & entry & needed) == needed;
    if (!permitted) return std::unexpected<uint32_t>(access | kEntryPresent);
    if (writes) memory.Write(place, 1, entry | kEntryAccessed | kEntryDirty);
    const uint64_t offset_bits = (uint64_t{1} << shift) - 1;
    return (table & ~offset_bits) | (address & offset_bits);
  }
}

std::vector<Memory::Range> Locate(const State& state, Memory& memory, uint64_t address,
                                  uint64_t size) {
  std::vector<Memory::Range> pieces;
  while (size > 0) {
    const auto physical = Translate(state, memory, address, kSupervisorRead);
    if (!physical || *physical >= kRamSize) break;
    const uint64_t piece = std::min(size, kPageSize - address % kPageSize);
    pieces.emplace_back(*physical, piece);
    address += piece;
    size -= piece;
  }
  return pieces;
}

std::string Fetch(const State& state, Memory& memory, uint64_t address, uint64_t size) {
  std::string bytes;
  for (const auto& [physical, length] : Locate(state, memory, address, size)) {
    bytes += memory.View(physical, length);
  }
  return bytes;
}

}  // namespace assay::oracle::pc
