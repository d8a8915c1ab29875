// One instruction that a model carries out in Unicorn's place.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "oracle/explain/decode.h"
#include "oracle/pc/events.h"
#include "oracle/pc/hardware.h"
#include "oracle/unicorn/engine.h"

namespace assay::oracle::pc {

// A memory operand's offset in its segment.
uint64_t OffsetOf(const ZydisDecodedOperand& operand, int address_bits, uint64_t next_ip,
                  Engine& engine);

// A model reads like its page of the manual, from top to bottom. It works on copies, and its stores
// wait, so nothing has happened unless it gets to the end: after the first Raise, Unsupported or
// LeaveToUnicorn, loads give zeros and the other steps do nothing. Only changes to `engine` take
// effect at once, so they come last, under `if (Going())`. An instruction that is left to Unicorn
// keeps its stores and its changes to `extensions`, but none to `state`.
class Execution {
 public:
  // Where some memory is, and how it is reached.
  struct Place {
    enum class Kind : uint8_t { kData, kShadowStack, kUserShadowStack, kPhysical };

    uint64_t address = 0;  // Linear, unless kPhysical.
    Kind kind = Kind::kData;
    std::optional<int> segment = {};  // Whose limit applies in real mode.

    Place operator+(uint64_t bytes) const { return {address + bytes, kind, segment}; }
  };

  static Place Physical(uint64_t address) { return {address, Place::Kind::kPhysical}; }

  Execution(const Decoded& decoded, Hardware& pc, Engine& unicorn);

  const ZydisDecodedInstruction& Info() const { return instruction.Info(); }
  bool Is(ZydisMnemonic mnemonic) const { return Info().mnemonic == mnemonic; }

  bool Going() const { return !event_ && !left_to_unicorn_ && !pc_.outcome.ended(); }
  void Raise(const Event& event);
  void Require(bool holds, Vector otherwise, uint32_t error = 0);
  void RequireRing0() { Require(state.Ring() == 0, kGeneralProtection); }
  // Ends the run with "`what` is not modelled".
  void Unsupported(std::string_view what);
  // Ends the run as one that needs another host.
  void BeyondTheHost();
  void LeaveToUnicorn();

  // By Zydis's numbering: a general register, an immediate (Get only), or up to 8 bytes of memory.
  uint64_t Get(int operand);
  void Set(int operand, uint64_t value);
  // The halves of a memory operand of 16 bytes.
  std::array<uint64_t, 2> LoadPair(int operand);
  uint64_t EdxEax() const { return state.registers[kDx] << 32 | LowBits(state.registers[kAx], 32); }
  void SetEdxEax(uint64_t value);

  Place PlaceOf(int operand) const;
  Place PlaceIn(int segment, uint64_t offset) const;
  // In ds, or the segment that a prefix names. The offset is cut to the address size.
  Place PlaceAt(uint64_t offset) const;
  std::string Load(const Place& place, size_t size);
  void Store(const Place& place, std::string_view bytes);
  // Faults as a store would.
  void ProbeForWriting(const Place& place, size_t size);
  uint64_t LoadNumber(const Place& place, size_t size) { return LittleEndian(Load(place, size)); }
  void StoreNumber(const Place& place, size_t size, uint64_t value) {
    Store(place, BytesOf(value).substr(0, size));
  }

  // Sets these of the six arithmetic flags, and clears the rest.
  void SetArithmeticFlags(uint32_t flags);

  // Makes it so, or delivers the exception. False if Unicorn is to run the instruction.
  bool Finish();

  const Decoded& instruction;
  Engine& engine;
  State state;  // Its `ip` starts at the next instruction.
  Extensions extensions;

 private:
  std::vector<Memory::Range> Reach(const Place& place, size_t size, uint8_t access);
  uint64_t Resolve(const Place& place, uint8_t access);

  Hardware& pc_;
  std::optional<Event> event_;
  bool left_to_unicorn_ = false;
  std::vector<std::pair<uint64_t, std::string>> stores_;
};

using Model = void (*)(Execution&);

}  // namespace assay::oracle::pc
