// syscall and sysenter, which Unicorn only reports. It does carry out sysret.
#pragma once

#include <optional>

#include "oracle/pc/events.h"
#include "oracle/pc/state.h"
#include "oracle/unicorn/engine.h"

namespace assay::oracle::pc {

// Each enters the kernel, or else returns its exception and leaves `state` alone.
std::optional<Event> Syscall(State& state, int length, Engine& engine);
std::optional<Event> Sysenter(State& state, Engine& engine);

}  // namespace assay::oracle::pc
