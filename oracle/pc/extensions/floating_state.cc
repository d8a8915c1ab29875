#include "oracle/pc/extensions/floating_state.h"

#include <algorithm>

namespace assay::oracle::pc {
namespace {

constexpr int kEmptyTag = 3;

int PhysicalX87(const FloatingState& state, int depth) {
  return ((state.status >> 11) + depth) % 8;
}

}  // namespace

void GetX87State(Engine& engine, FloatingState& state) {
  state.control = engine.Get(Register::kX87Control);
  state.status = engine.Get(Register::kX87Status);
  const uint64_t tags = engine.Get(Register::kX87Tags);
  for (int i = 0; i < 8; ++i) {
    if ((tags >> 2 * i & 3) != kEmptyTag) state.in_use |= 1 << i;
    std::ranges::copy(engine.GetX87(PhysicalX87(state, i)), state.st[i].begin());
  }
}

void SetX87State(Engine& engine, const FloatingState& state) {
  uint64_t tags = 0;
  for (int i = 0; i < 8; ++i) {
    if ((state.in_use >> i & 1) == 0) tags |= kEmptyTag << 2 * i;
    std::array<uint8_t, 10> value{};
    std::copy_n(state.st[i].begin(), value.size(), value.begin());
    engine.SetX87(PhysicalX87(state, i), value);
  }
  engine.Set(Register::kX87Control, state.control);
  engine.Set(Register::kX87Status, state.status);
  engine.Set(Register::kX87Tags, tags);
}

}  // namespace assay::oracle::pc
