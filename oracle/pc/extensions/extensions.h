// The state of the processor's extensions that we model and Unicorn does not.
#pragma once

#include <cstdint>

#include "oracle/pc/state.h"

namespace assay::oracle::pc {

constexpr uint64_t kNoRegion = ~uint64_t{0};
constexpr uint32_t kVmcsRevision = 1;
constexpr uint64_t kCr0UnderVmx = 0x8000'0021;  // Paging, native x87 errors and protection.

// Whether a page can start there. Physical addresses have 40 bits.
constexpr bool IsPageFrame(uint64_t address) { return (address & ~uint64_t{0xff'ffff'f000}) == 0; }

// Of the two MSRs that control CET.
enum FlowControl : uint16_t {
  kShadowStacks = 1 << 0,
  kShadowStackWrites = 1 << 1,
  kBranchTracking = 1 << 2,
  kNotrackAllowed = 1 << 4,
  kAwaitsEndbr = 1 << 11,
};

struct Extensions {
  uint64_t vmxon_region = kNoRegion;
  uint64_t current_vmcs = kNoRegion;

  bool global_interrupt_flag = true;  // SVM's.

  uint64_t flow_control = 0;  // For rings 0 to 2.
  uint64_t shadow_stack_pointer = 0;
  uint64_t ring_0_shadow_stack = 0;

  uint64_t xcr0 = 3;  // A copy of Unicorn's, which its API hides.

  uint64_t random_draws = 0;

  bool InVmxOperation() const { return vmxon_region != kNoRegion; }
  // Whether any of these parts of CET is on.
  bool Enforces(uint16_t parts, const State& state) const {
    return (flow_control & parts) != 0 && state.Enables(kControlFlowEnforcement);
  }
  // If so, every instruction needs a look.
  bool FollowsBranches(const State& state) const {
    return Enforces(kShadowStacks | kBranchTracking, state);
  }
};

}  // namespace assay::oracle::pc
