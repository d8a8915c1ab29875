#include "oracle/pc/execution.h"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/compare.h"
#include "oracle/pc/paging.h"

namespace assay::oracle::pc {
namespace {

constexpr uint32_t kArithmeticFlags = 0x8d5;

// Where a general register lies: in which of the sixteen, and from which bit.
std::pair<int, int> PositionOf(ZydisRegister name) {
  const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
  const bool high_byte = name >= ZYDIS_REGISTER_AH && name <= ZYDIS_REGISTER_BH;
  return {ZydisRegisterGetId(whole), high_byte ? 8 : 0};
}

}  // namespace

uint64_t OffsetOf(const ZydisDecodedOperand& operand, int address_bits, uint64_t next_ip,
                  Engine& engine) {
  const auto value = [&](ZydisRegister name) -> uint64_t {
    if (name == ZYDIS_REGISTER_NONE) return 0;
    if (ZydisRegisterGetClass(name) == ZYDIS_REGCLASS_IP) return next_ip;
    return engine.Get(GeneralRegister(ZydisRegisterGetId(name)));
  };
  const auto& memory = operand.mem;
  return LowBits(
      value(memory.base) + value(memory.index) * std::max<int>(memory.scale, 1) + memory.disp.value,
      address_bits);
}

Execution::Execution(const Decoded& decoded, Hardware& pc, Engine& unicorn)
    : instruction(decoded), engine(unicorn), state(pc.state), extensions(pc.extensions), pc_(pc) {
  state.ip += decoded.Length();
}

void Execution::Raise(const Event& event) {
  if (Going()) event_ = event;
}

void Execution::Require(bool holds, Vector otherwise, uint32_t error) {
  if (!holds) Raise({.vector = otherwise, .error = error});
}

void Execution::Unsupported(std::string_view what) {
  if (!Going()) return;
  pc_.outcome.Unsupported(fmt::format("{} is not modelled: {} at {:#x}", what,
                                      ZydisMnemonicGetString(Info().mnemonic),
                                      pc_.state.InstructionAddress()));
}

void Execution::BeyondTheHost() {
  pc_.outcome.Unsupported(fmt::format("{} {} at {:#x}", kProcessorLacks,
                                      ZydisMnemonicGetString(Info().mnemonic),
                                      pc_.state.InstructionAddress()));
}

void Execution::LeaveToUnicorn() { left_to_unicorn_ = left_to_unicorn_ || Going(); }

uint64_t Execution::Get(int operand) {
  const ZydisDecodedOperand& it = instruction.Operands()[operand];
  if (it.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) return it.imm.value.u;
  if (it.type == ZYDIS_OPERAND_TYPE_MEMORY) return LoadNumber(PlaceOf(operand), it.size / 8);
  const auto [number, shift] = PositionOf(it.reg.value);
  return LowBits(state.registers[number] >> shift, it.size);
}

void Execution::Set(int operand, uint64_t value) {
  const ZydisDecodedOperand& it = instruction.Operands()[operand];
  if (it.type == ZYDIS_OPERAND_TYPE_MEMORY) {
    return StoreNumber(PlaceOf(operand), it.size / 8, value);
  }
  const auto [number, shift] = PositionOf(it.reg.value);
  const uint64_t kept = it.size >= 32 ? 0 : ~(LowBits(~uint64_t{0}, it.size) << shift);
  state.registers[number] = (state.registers[number] & kept) | LowBits(value, it.size) << shift;
}

std::array<uint64_t, 2> Execution::LoadPair(int operand) {
  return {LoadNumber(PlaceOf(operand), 8), LoadNumber(PlaceOf(operand) + 8, 8)};
}

void Execution::SetEdxEax(uint64_t value) {
  state.registers[kAx] = LowBits(value, 32);
  state.registers[kDx] = value >> 32;
}

Execution::Place Execution::PlaceIn(int segment, uint64_t offset) const {
  const uint64_t address = LowBits(state.SegmentBase(segment) + offset, state.LinearBits());
  return {.address = address, .segment = segment};
}

Execution::Place Execution::PlaceOf(int operand) const {
  const ZydisDecodedOperand& it = instruction.Operands()[operand];
  return PlaceIn(ZydisRegisterGetId(it.mem.segment),
                 OffsetOf(it, Info().address_width, pc_.state.ip + Info().length, engine));
}

Execution::Place Execution::PlaceAt(uint64_t offset) const {
  static constexpr std::array<uint8_t, 6> kOverrides = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65};
  int segment = kDs;
  for (const auto& prefix : std::span(Info().raw.prefixes, Info().raw.prefix_count)) {
    const auto named = std::ranges::find(kOverrides, prefix.value) - kOverrides.begin();
    if (named <= kGs && (named >= kFs || state.Bits() != 64)) segment = static_cast<int>(named);
  }
  return PlaceIn(segment, LowBits(offset, Info().address_width));
}

uint64_t Execution::Resolve(const Place& place, uint8_t access) {
  if (place.kind == Place::Kind::kPhysical || !Going()) return place.address;
  if (place.kind != Place::Kind::kData) access |= kPageShadowStack;
  if (place.kind == Place::Kind::kUserShadowStack || state.Ring() == 3) access |= kPageUser;
  const auto physical = Translate(state, pc_.memory, place.address, access);
  if (!physical) {
    pc_.state.cr[2] = place.address;
    Require(false, kPageFault, physical.error());
    return 0;
  }
  const bool prevented =
      state.Enables(kAccessPrevention) && state.Ring() < 3 && (state.flags & kAlignmentFlag) == 0;
  if ((prevented || state.Enables(kProtectionKeys)) && state.Paging() &&
      Translate(state, pc_.memory, place.address, kPageUser)) {
    Unsupported("an access to a user's page under SMAP or protection keys");
  }
  return *physical;
}

// The physical pieces; none if any cannot be reached.
std::vector<Memory::Range> Execution::Reach(const Place& place, size_t size, uint8_t access) {
  const Vector complaint = place.segment == kSs ? kStackFault : kGeneralProtection;
  if (state.RealMode() && place.segment) {
    const SegmentCache& segment = state.segments[*place.segment];
    Require(LowBits(place.address - segment.base, 32) + size - 1 <= segment.limit, complaint);
  }
  Require(IsCanonical(place.address) && IsCanonical(place.address + size - 1), complaint);
  std::vector<Memory::Range> pieces;
  for (size_t done = 0; done < size; done += pieces.back().second) {
    const uint64_t physical = Resolve(place + done, access);
    if (physical >= kRamSize) Unsupported("an access beyond RAM");
    if (!Going()) return {};
    pieces.emplace_back(physical, std::min(size - done, kPageSize - physical % kPageSize));
  }
  return pieces;
}

std::string Execution::Load(const Place& place, size_t size) {
  std::string bytes;
  for (const auto& [physical, length] : Reach(place, size, kSupervisorRead)) {
    bytes += pc_.memory.View(physical, length);
  }
  bytes.resize(size);
  return bytes;
}

void Execution::Store(const Place& place, std::string_view bytes) {
  for (const auto& [physical, length] : Reach(place, bytes.size(), kPageWrite)) {
    stores_.emplace_back(physical, bytes.substr(0, length));
    bytes.remove_prefix(length);
  }
}

void Execution::ProbeForWriting(const Place& place, size_t size) { Reach(place, size, kPageWrite); }

void Execution::SetArithmeticFlags(uint32_t flags) {
  state.flags = (state.flags & ~uint64_t{kArithmeticFlags}) | flags;
}

bool Execution::Finish() {
  if ((pc_.state.flags & kTrapFlag) != 0) Unsupported("a single step over this instruction");
  if (event_) Deliver(*event_, pc_);
  if (event_ || pc_.outcome.ended()) return true;
  pc_.extensions = extensions;
  for (const auto& [physical, bytes] : stores_) pc_.memory.Write(physical, bytes);
  if (left_to_unicorn_) return false;
  state.UpdateMode();
  pc_.state = state;
  return true;
}

}  // namespace assay::oracle::pc
