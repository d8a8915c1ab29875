// What any program may run, but neither Unicorn nor the host's processor can run for it.
#include "oracle/pc/extensions/models.h"
#include "oracle/unicorn/distrust.h"

namespace assay::oracle::pc {
namespace {

// There is no cache, so all that is left is to fault as a load of one byte would.
void FlushLine(Execution& it) { it.Load(it.PlaceOf(0), 1); }

// rdrand and rdseed draw from one sequence, which is the same in every run.
void DrawRandom(Execution& it) {
  uint64_t value = ++it.extensions.random_draws * 0x9e37'79b9'7f4a'7c15;
  for (int i = 0; i < 2; ++i) value = (value ^ value >> 32) * 0xd6e8'feb8'6659'fd93;
  it.Set(0, value ^ value >> 32);
  it.SetArithmeticFlags(kCarryFlag);
}

uint64_t WithLowBits(uint64_t whole, uint64_t low, int bits) {
  return whole - LowBits(whole, bits) + LowBits(low, bits);
}

// The operand size is that of what is pushed, and the stack's own size that of the pointers.
void Enter(Execution& it) {
  const int size = it.Info().operand_width / 8;
  const int stack_bits = it.state.StackBits();
  uint64_t& top = it.state.registers[kSp];
  uint64_t& base = it.state.registers[kBp];
  const auto place = [&](uint64_t pointer) {
    return it.PlaceIn(kSs, LowBits(pointer, stack_bits));
  };
  const auto push = [&](uint64_t value) {
    top = WithLowBits(top, top - size, stack_bits);
    it.StoreNumber(place(top), size, value);
  };

  push(base);
  const uint64_t frame = top;
  const uint64_t level = it.Get(1) % 32;
  for (uint64_t i = 1; i < level; ++i) {
    // A load would not see the stores, which wait.
    const uint64_t from = base - i * size;
    if (LowBits(from + size - 1 - top, stack_bits) < (i + 1) * size - 1) {
      it.Unsupported("a frame that overlaps the one it copies");
    }
    push(it.LoadNumber(place(from), size));
  }
  if (level > 0) push(frame);
  base = WithLowBits(base, frame, 8 * size);
  top = WithLowBits(top, top - it.Get(0), stack_bits);
  it.ProbeForWriting(place(top), size);
}

}  // namespace

Model UnprivilegedModel(const Decoded& instruction) {
  switch (instruction.Info().mnemonic) {
    case ZYDIS_MNEMONIC_CLFLUSH:
    case ZYDIS_MNEMONIC_CLFLUSHOPT:
    case ZYDIS_MNEMONIC_CLWB:
      return FlushLine;
    case ZYDIS_MNEMONIC_CLDEMOTE:
      return NoEffect;
    case ZYDIS_MNEMONIC_RDRAND:
    case ZYDIS_MNEMONIC_RDSEED:
      return DrawRandom;
    case ZYDIS_MNEMONIC_ENTER:
      return Distrusted(instruction) ? Enter : nullptr;
    default:
      return nullptr;
  }
}

}  // namespace assay::oracle::pc
