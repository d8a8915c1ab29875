// The machine during one run, as loaders and services see it.
#pragma once

#include <string_view>
#include <utility>

#include "oracle/pc/devices.h"
#include "oracle/pc/extensions/extensions.h"
#include "oracle/pc/memory.h"
#include "oracle/pc/outcome.h"
#include "oracle/pc/state.h"

namespace assay::oracle::pc {

struct Hardware {
  Hardware(const State& start, Memory& ram, Outcome blank, std::string_view serial_input)
      : state(start), memory(ram), outcome(std::move(blank)), devices(serial_input, outcome) {}
  Hardware(const Hardware&) = delete;
  Hardware& operator=(const Hardware&) = delete;

  bool Interruptible() const { return state.Interruptible() && extensions.global_interrupt_flag; }

  State state;
  Memory& memory;
  Outcome outcome;
  Devices devices;
  Extensions extensions;

  // Unicorn reads both as zero.
  uint8_t task_priority = 0;        // cr8.
  uint64_t apic_base = 0xfee00900;  // Kernels turn the APIC off here, to use the 8259s.
};

}  // namespace assay::oracle::pc
