// Linear addresses, through the guest's page tables.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <vector>

#include "oracle/explain/decode.h"
#include "oracle/pc/memory.h"
#include "oracle/pc/state.h"

namespace assay::oracle::pc {

// As the bits of a page fault's error code.
enum PageAccess : uint8_t {
  kSupervisorRead = 0,
  kPageWrite = 2,
  kPageUser = 4,
  kPageShadowStack = 0x40
};

// The physical address, or the page fault's error code. A write marks the page accessed and dirty;
// a read leaves no trace, since most are the oracle's own.
std::expected<uint64_t, uint32_t> Translate(const State& state, Memory& memory, uint64_t address,
                                            uint8_t access);

// The physical pieces of a linear range, up to the first page that is not mapped.
std::vector<Memory::Range> Locate(const State& state, Memory& memory, uint64_t address,
                                  uint64_t size);

// The bytes of those pieces.
std::string Fetch(const State& state, Memory& memory, uint64_t address,
                  uint64_t size = kLongestInstruction);

}  // namespace assay::oracle::pc
