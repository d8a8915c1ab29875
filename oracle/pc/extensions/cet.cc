// Intel's CET, for ring 0: shadow stacks, and the tracking of indirect branches. While either is
// on, whatever could change the ring ends the run.
#include <array>

#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

// The error codes of #CP.
enum Violation : uint8_t { kNearReturn = 1, kNoEndbr = 3, kBadRestoreToken = 4, kBadBusyToken = 5 };

// A token is an address with these in its low bits.
enum TokenBit : uint8_t { kBusyToken = 1, kLongToken = 1, kPreviousToken = 2, kAboveAHole = 4 };

Execution::Place OnShadowStack(const Execution& it, uint64_t address) {
  return {LowBits(address, it.state.LinearBits()), Execution::Place::Kind::kShadowStack};
}

Execution::Place AlignedOnShadowStack(Execution& it, uint64_t address, int size) {
  it.Require(address % size == 0, kGeneralProtection);
  return OnShadowStack(it, address);
}

void MoveShadowStack(Execution& it, uint64_t bytes) {
  uint64_t& pointer = it.extensions.shadow_stack_pointer;
  pointer = LowBits(pointer + bytes, it.state.LinearBits());
}

uint64_t PopShadowStack(Execution& it, int size) {
  const uint64_t value = it.LoadNumber(OnShadowStack(it, it.extensions.shadow_stack_pointer), size);
  MoveShadowStack(it, size);
  return value;
}

bool HasShadowStack(const Execution& it) {
  return it.extensions.Enforces(kShadowStacks, it.state) && it.state.ProtectedMode();
}

void RequireShadowStack(Execution& it) { it.Require(HasShadowStack(it), kInvalidOpcode); }

uint64_t ModeBitOfToken(const Execution& it) { return it.state.Bits() == 64 ? kLongToken : 0; }

bool FitsTheMode(const Execution& it, uint64_t token) {
  return token == LowBits(token, it.state.LinearBits());
}

// A token is changed by a locked exchange, which counts as a write even if it changes nothing.
uint64_t LoadToken(Execution& it, const Execution::Place& place) {
  it.ProbeForWriting(place, 8);
  return it.LoadNumber(place, 8);
}

void WriteShadowStack(Execution& it, Execution::Place::Kind kind) {
  const int size = it.instruction.Operands()[1].size / 8;
  const uint64_t address = AlignedOnShadowStack(it, it.PlaceOf(0).address, size).address;
  it.StoreNumber({address, kind}, size, it.Get(1));
}

void Wrss(Execution& it) {
  RequireShadowStack(it);
  it.Require(it.extensions.Enforces(kShadowStackWrites, it.state), kInvalidOpcode);
  WriteShadowStack(it, Execution::Place::Kind::kShadowStack);
}

void Wruss(Execution& it) {
  it.Require(it.state.Enables(kControlFlowEnforcement) && it.state.ProtectedMode(), kInvalidOpcode);
  it.RequireRing0();
  WriteShadowStack(it, Execution::Place::Kind::kUserShadowStack);
}

void Rdssp(Execution& it) {
  if (HasShadowStack(it)) it.Set(0, it.extensions.shadow_stack_pointer);
}

// It reads the first entry, even to drop none, and the last.
void Incssp(Execution& it) {
  RequireShadowStack(it);
  const int size = it.instruction.Operands()[0].size / 8;
  const uint64_t count = LowBits(it.Get(0), 8);
  it.Load(OnShadowStack(it, it.extensions.shadow_stack_pointer), size);
  if (count == 0) return;
  MoveShadowStack(it, (count - 1) * size);
  PopShadowStack(it, size);
}

void Setssbsy(Execution& it) {
  RequireShadowStack(it);
  const uint64_t address = it.extensions.ring_0_shadow_stack;
  const Execution::Place place = AlignedOnShadowStack(it, address, 8);
  it.Require(FitsTheMode(it, address), kControlProtection, kBadBusyToken);
  it.Require(LoadToken(it, place) == address, kControlProtection, kBadBusyToken);
  it.StoreNumber(place, 8, address | kBusyToken);
  it.extensions.shadow_stack_pointer = address;
}

void Clrssbsy(Execution& it) {
  RequireShadowStack(it);
  const Execution::Place place = AlignedOnShadowStack(it, it.PlaceOf(0).address, 8);
  const bool busy = LoadToken(it, place) == (place.address | kBusyToken);
  if (busy) it.StoreNumber(place, 8, place.address);
  it.SetArithmeticFlags(busy ? Flag{} : kCarryFlag);
  it.extensions.shadow_stack_pointer = 0;
}

void Rstorssp(Execution& it) {
  RequireShadowStack(it);
  const Execution::Place place = AlignedOnShadowStack(it, it.PlaceOf(0).address, 8);
  const uint64_t token = LoadToken(it, place);
  it.Require((token & 3) == ModeBitOfToken(it) && FitsTheMode(it, token) &&
                 (token & ~uint64_t{7}) == place.address + 8,
             kControlProtection, kBadRestoreToken);
  uint64_t& pointer = it.extensions.shadow_stack_pointer;
  it.StoreNumber(place, 8, pointer | ModeBitOfToken(it) | kPreviousToken);
  pointer = place.address;
  it.SetArithmeticFlags((token & kAboveAHole) != 0 ? kCarryFlag : Flag{});
}

void Saveprevssp(Execution& it) {
  RequireShadowStack(it);
  it.Require(it.extensions.shadow_stack_pointer % 8 == 0, kGeneralProtection);
  const uint64_t token = PopShadowStack(it, 8);
  if ((it.state.flags & kCarryFlag) != 0) {
    it.Require(it.state.Bits() != 64, kGeneralProtection);
    it.Require(PopShadowStack(it, 4) == 0, kGeneralProtection);
  }
  it.Require((token & kPreviousToken) != 0 && FitsTheMode(it, token), kGeneralProtection);
  const uint64_t previous = token & ~uint64_t{3};
  it.StoreNumber(OnShadowStack(it, previous - 4), 4, 0);
  it.StoreNumber(OnShadowStack(it, (previous & ~uint64_t{7}) - 8), 8,
                 previous | ModeBitOfToken(it));
}

void TrackBranch(Execution& it) {
  uint64_t& control = it.extensions.flow_control;
  if ((control & kAwaitsEndbr) != 0) {
    const bool lands =
        it.Is(it.state.Bits() == 64 ? ZYDIS_MNEMONIC_ENDBR64 : ZYDIS_MNEMONIC_ENDBR32);
    const bool breaks = it.Is(ZYDIS_MNEMONIC_INT3) || it.Is(ZYDIS_MNEMONIC_INT1);
    it.Require(lands || breaks, kControlProtection, kNoEndbr);
    control &= ~uint64_t{kAwaitsEndbr};
  }
  const bool indirect =
      (it.Is(ZYDIS_MNEMONIC_CALL) || it.Is(ZYDIS_MNEMONIC_JMP)) && it.Info().raw.imm[0].size == 0;
  const bool exempt =
      (control & kNotrackAllowed) != 0 && (it.Info().attributes & ZYDIS_ATTRIB_HAS_NOTRACK) != 0;
  if (indirect && !exempt) control |= kAwaitsEndbr;
}

void ShadowCallOrReturn(Execution& it) {
  const int size = it.state.LinearBits() / 8;
  if (it.Is(ZYDIS_MNEMONIC_RET)) {
    const uint64_t top = LowBits(it.state.registers[kSp], it.state.StackBits());
    const uint64_t target = it.LoadNumber(it.PlaceIn(kSs, top), it.Info().operand_width / 8);
    it.Require(PopShadowStack(it, size) == target, kControlProtection, kNearReturn);
  }
  // A call to the next instruction only asks where that is.
  const auto& distance = it.Info().raw.imm[0];
  if (it.Is(ZYDIS_MNEMONIC_CALL) && (distance.size == 0 || distance.value.u != 0)) {
    MoveShadowStack(it, -size);
    it.StoreNumber(OnShadowStack(it, it.extensions.shadow_stack_pointer), size,
                   LowBits(it.state.ip, it.Info().operand_width));
  }
}

}  // namespace

// If the instruction then faults, the run ends, so nothing here needs to be taken back.
void FollowBranch(Execution& it) {
  const auto& meta = it.Info().meta;
  const bool near = meta.branch_type == ZYDIS_BRANCH_TYPE_NEAR;
  if (it.extensions.Enforces(kBranchTracking, it.state)) TrackBranch(it);
  if (meta.branch_type == ZYDIS_BRANCH_TYPE_FAR || (meta.category == ZYDIS_CATEGORY_RET && !near) ||
      meta.category == ZYDIS_CATEGORY_SYSCALL || meta.category == ZYDIS_CATEGORY_SYSRET ||
      !it.state.ProtectedMode()) {
    it.Unsupported("a change of code segment or mode under CET");
  }
  // Intel's processors ignore this prefix, and Unicorn does not.
  if (near && it.state.Bits() == 64 && (it.Info().attributes & ZYDIS_ATTRIB_HAS_OPERANDSIZE) != 0) {
    it.Unsupported("a 16-bit branch under CET");
  }
  if (HasShadowStack(it)) ShadowCallOrReturn(it);
  it.LeaveToUnicorn();
}

Model CetModel(const Decoded& instruction) {
  static constexpr auto kModels = std::to_array<ModelRow>({
      {ZYDIS_MNEMONIC_WRSSD, Wrss},
      {ZYDIS_MNEMONIC_WRSSQ, Wrss},
      {ZYDIS_MNEMONIC_WRUSSD, Wruss},
      {ZYDIS_MNEMONIC_WRUSSQ, Wruss},
      {ZYDIS_MNEMONIC_RDSSPD, Rdssp},
      {ZYDIS_MNEMONIC_RDSSPQ, Rdssp},
      {ZYDIS_MNEMONIC_INCSSPD, Incssp},
      {ZYDIS_MNEMONIC_INCSSPQ, Incssp},
      {ZYDIS_MNEMONIC_SETSSBSY, Setssbsy},
      {ZYDIS_MNEMONIC_CLRSSBSY, Clrssbsy},
      {ZYDIS_MNEMONIC_RSTORSSP, Rstorssp},
      {ZYDIS_MNEMONIC_SAVEPREVSSP, Saveprevssp},
  });
  return Lookup(kModels, instruction);
}

}  // namespace assay::oracle::pc
