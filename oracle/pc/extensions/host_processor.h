// Runs one data instruction on the host's processor, inside this process.
//
// The guest's bytes never run. The instruction must be on a closed list, and is encoded afresh from
// its mnemonic and operands, so that it can reach nothing but a Workspace.
#pragma once

#include <array>
#include <cstdint>

#include "oracle/explain/decode.h"
#include "oracle/pc/extensions/floating_state.h"

namespace assay::oracle::pc {

// All that such an instruction may read and write.
struct Workspace {
  FloatingState floating;
  alignas(16) std::array<char, 16> memory{};  // Its memory operand, whatever the address.
  std::array<uint64_t, 3> general{};          // By place, its operands that are general registers.
  uint64_t rax = 0;                           // It may use these three without naming them.
  uint64_t rcx = 0;
  uint64_t rdx = 0;
  uint64_t flags = 0;  // Only the arithmetic ones pass, either way.
};

enum class HostResult : uint8_t {
  kDone,
  kHostLacksIt,
  kUnmaskedException,  // It ran with all masked, so the workspace is not what a handler would see.
};

bool IsDataInstruction(const Decoded& instruction);
bool IsGeneralRegister(const ZydisDecodedOperand& operand);

// Throws std::logic_error unless IsDataInstruction.
HostResult RunOnHost(const Decoded& instruction, Workspace& workspace);

}  // namespace assay::oracle::pc
