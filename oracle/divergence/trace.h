// Records what chosen instructions do in one run.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracle/executor.h"
#include "oracle/structure/view.h"

namespace assay::oracle {

struct Registers {
  uint64_t instruction = 0;  // As linked.
  std::array<uint64_t, 16> general{};
  uint64_t flags = 0;
  std::array<std::array<uint8_t, 16>, 16> xmm{};
};

struct MemoryAccess {
  uint64_t address = 0;  // Linear.
  uint64_t size = 0;
  bool reads = false;
  bool writes = false;
  std::string written;
};

struct Step {
  int bits = 64;
  std::string bytes;
  std::vector<MemoryAccess> accesses;
  Registers before;
  std::optional<Registers> after;  // Nothing if the run ended in it.
};

struct Trace {
  std::vector<Step> steps;
  uint64_t instructions = 0;  // Those not recorded too.
  Observation observation;
};

struct TracePlan {
  // Whether to record the instruction at this linked address.
  std::function<bool(uint64_t address)> wants;

  // If set, also those that read these bytes. That costs much more.
  std::function<bool(uint64_t address, uint64_t size)> wants_read;

  bool skips_no_ops = false;
  size_t most_steps = 1;
  uint64_t most_instructions = 0;
  uint64_t most_after_first = 0;  // Instructions, from the first that is recorded.
};

struct Runner {
  Executor& executor;
  const Inputs& inputs;
  const Limits& limits;
};

Trace Record(const Runner& runner, const View& image, const TracePlan& plan);

}  // namespace assay::oracle
