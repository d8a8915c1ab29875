// Exceptions and interrupts. Unicorn only reports them; this enters the guest's handlers.
#pragma once

#include <cstdint>

#include "oracle/pc/hardware.h"

namespace assay::oracle::pc {

enum Vector : uint8_t {
  kDivideError = 0,
  kDebug = 1,
  kBreakpoint = 3,
  kOverflow = 4,
  kInvalidOpcode = 6,
  kNoX87 = 7,
  kDoubleFault = 8,
  kInvalidTaskState = 10,
  kSegmentAbsent = 11,
  kStackFault = 12,
  kGeneralProtection = 13,
  kPageFault = 14,
  kAlignmentCheck = 17,
  kControlProtection = 21,
};

struct Event {
  enum class Kind : uint8_t { kException, kSoftware, kExternal };

  uint8_t vector = 0;
  uint32_t error = 0;
  Kind kind = Kind::kException;
  int length = 0;  // Of the `int` instruction, which `State::ip` points at.
};

// A fault on the way is delivered in turn. A triple fault ends the run.
void Deliver(Event event, Hardware& pc);

}  // namespace assay::oracle::pc
