// Intel's split-lock detection: once bit 29 of MSR 0x33 is set, a locked access across two cache
// lines raises #AC, in every ring.
#pragma once

#include "oracle/explain/decode.h"
#include "oracle/pc/execution.h"

namespace assay::oracle::pc {

constexpr uint32_t kMemoryControlMsr = 0x33;

// rdmsr and wrmsr of it, in ring 0.
void AccessMemoryControl(Execution& it);

// By its prefix or, for xchg, by its nature.
bool Locks(const Decoded& instruction);

// For such an instruction. Leaves it to Unicorn unless its operand is split.
void RefuseSplitLock(Execution& it);

}  // namespace assay::oracle::pc
