// Which instructions Unicorn cannot be left alone with, and why: it skips their checks, only
// reports them, or gets them wrong.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "oracle/explain/decode.h"
#include "oracle/pc/memory.h"
#include "oracle/pc/state.h"

namespace assay::oracle::pc {

enum class Need : uint8_t {
  kNothing,
  kEmptyMemory,
  kInvalid,
  kModelled,
  kDistrusted,
  kSystemCall,
  kTimeStamp,
  kStatusWord,
  kTaskPriority,
  kDebugControl,
  kKnownMsr,
  kPortPermission,
  kAddressChecks,
};

// Depends only on what a translation does: the bytes, and the mode.
Need NeedOf(std::string_view bytes, const Decoded& instruction, const State& state);

// The addresses of a block's instructions that need something.
std::vector<uint64_t> FindSpecial(const State& state, Memory& memory, uint64_t address,
                                  uint64_t size);

// The operands whose offsets can pass the end of a real-mode segment.
std::vector<const ZydisDecodedOperand*> WideOperands(const Decoded& instruction,
                                                     const State& state);

// Whether the processor's state, or the instruction's nature, explains Unicorn's #UD.
bool RightlyInvalid(const Decoded& instruction, const State& state);

}  // namespace assay::oracle::pc
