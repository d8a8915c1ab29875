// The registers of the x87 and of SSE, outside Unicorn.
#pragma once

#include <array>
#include <cstdint>

#include "oracle/unicorn/engine.h"

namespace assay::oracle::pc {

// Laid out as `fxsave` writes it.
struct alignas(16) FloatingState {
  using Slot = std::array<uint8_t, 16>;

  uint16_t control = 0x37f;
  uint16_t status = 0;
  uint8_t in_use = 0;  // A bit for each physical x87 register.
  std::array<uint8_t, 19> last_instruction{};
  uint32_t mxcsr = 0x1f80;
  uint32_t mxcsr_mask = 0;
  std::array<Slot, 8> st{};  // From the top of the stack.
  std::array<Slot, 16> xmm{};
  std::array<Slot, 6> reserved{};
};

// These move the x87's part, but for `last_instruction`.
void GetX87State(Engine& engine, FloatingState& state);
void SetX87State(Engine& engine, const FloatingState& state);

}  // namespace assay::oracle::pc
