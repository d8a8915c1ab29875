#include "oracle/dos/services.h"

#include <fmt/core.h>

#include "oracle/pc/events.h"
#include "oracle/pc/machine.h"

namespace assay::oracle::dos {
namespace {

constexpr uint8_t kTimerVector = 0x08;
constexpr uint8_t kUserTimerVector = 0x1c;
constexpr uint64_t kMemorySizeWord = 0x413;
constexpr uint64_t kTickCount = 0x46c;

// For each vector, `int n; iret` and a byte of padding.
std::string MakeStubs() {
  std::string stubs;
  for (int vector = 0; vector < 256; ++vector) {
    stubs += {'\xcd', static_cast<char>(vector), '\xcf', '\x90'};
  }
  return stubs;
}

std::string MakeVectors() {
  std::string vectors;
  for (uint32_t vector = 0; vector < 256; ++vector) {
    const uint32_t stub = uint32_t{pc::kFirmwareSegment} << 16 | 4 * vector;
    vectors += pc::BytesOf(stub);
  }
  return vectors;
}

}  // namespace

Services::Services(pc::Hardware& pc, const Inputs& inputs, const Probes& probes)
    : pc_(pc),
      caller_(pc),
      video_(pc),
      console_(pc, video_, inputs.standard_input, probes.read_input),
      files_(pc, console_, inputs.files) {
  static const std::string stubs = MakeStubs();
  static const std::string vectors = MakeVectors();
  pc_.memory.Write(pc::kFirmwareSegment * 16, stubs);
  pc_.memory.Write(0, vectors);
  pc_.memory.Write(kMemorySizeWord, 2, kEndOfMemory / 64);
}

void Services::Serve(uint8_t vector) {
  switch (vector) {
    case pc::kDivideError:
      return Fault("SIGFPE", "a divide error");
    case 0x05:
      return Fault("SIGSEGV", "an index out of bounds");
    case pc::kInvalidOpcode:
      return Fault("SIGILL", "an invalid opcode");
    case pc::kStackFault:
    case pc::kGeneralProtection:
      return Fault("SIGSEGV", "a general protection fault");
    case 0x01:  // Without a debugger, these return at once.
    case pc::kBreakpoint:
    case pc::kOverflow:
    case kUserTimerVector:
    case 0x28:
      return;
    case kTimerVector:
      pc_.memory.Write(kTickCount, 4, pc_.memory.Read(kTickCount, 4) + 1);
      pc_.devices.Out(0x20, 1, 0x20);
      return pc::Deliver({.vector = kUserTimerVector, .kind = pc::Event::Kind::kSoftware}, pc_);
    case 0x10:
      return video_.Serve();
    case 0x12:
      return caller_.SetWord(kAx, pc_.memory.Read(kMemorySizeWord, 2));
    case 0x15:
      return caller_.High(kAx) == 0x86 ? Wait() : caller_.Unknown(vector);
    case 0x16:
      return console_.ServeKeyboard();
    case 0x1a:
      if (caller_.High(kAx) != 0) return caller_.Unknown(vector);
      caller_.SetWord(kCx, pc_.memory.Read(kTickCount + 2, 2));
      caller_.SetWord(kDx, pc_.memory.Read(kTickCount, 2));
      return caller_.SetLow(kAx, 0);
    case 0x20:
      return pc_.outcome.Exit(0);
    case 0x21:
      return ServeDos();
    case 0x29:
      return console_.Write(std::string(1, static_cast<char>(caller_.Low(kAx))));
    default:
      return caller_.Unknown(vector);
  }
}

void Services::Fault(const std::string& signal, std::string_view what) {
  const uint64_t frame = caller_.Pointer(pc::kSs, pc::kSp);
  pc_.outcome.Crash(signal, fmt::format("{} at {:04X}:{:04X}", what, pc_.memory.Read(frame + 2, 2),
                                        pc_.memory.Read(frame, 2)));
}

void Services::ServeDos() {
  const uint8_t function = caller_.High(kAx);
  if (console_.ServeDos(function)) return;
  if (const std::optional<Reply> reply = files_.Serve()) return Answer(*reply);
  const uint64_t vector_slot = 4 * caller_.Low(kAx);
  switch (function) {
    case 0x00:
    case 0x4c:
      return pc_.outcome.Exit(function == 0 ? 0 : caller_.Low(kAx));
    case 0x19:  // The current drive is C.
      return caller_.SetLow(kAx, 2);
    case 0x25:
      return pc_.memory.Write(vector_slot, 4,
                              uint32_t{caller_.Selector(kDs)} << 16 | caller_.Word(kDx));
    case 0x35:
      caller_.SetSelector(kEs, pc_.memory.Read(vector_slot + 2, 2));
      return caller_.SetWord(kBx, pc_.memory.Read(vector_slot, 2));
    case 0x2a:
    case 0x2c:
      return ServeClock();
    case 0x30:  // Version 5.0.
      caller_.SetWord(kBx, 0xff00);
      caller_.SetWord(kCx, 0);
      return caller_.SetWord(kAx, 5);
    case 0x48:
      return Answer(Allocate());
    case 0x49:
      if (blocks_.erase(caller_.Selector(kEs)) == 0) {
        return Answer(std::unexpected(Refusal::kBadBlock));
      }
      return Answer(caller_.Word(kAx));
    case 0x4a:
      return Answer(Resize());
    case 0x51:
    case 0x62:
      return caller_.SetWord(kBx, kProgramSegment);
    default:
      return caller_.Unknown(0x21);
  }
}

// As the CMOS clock has it: from midnight on Saturday, 1 January 2000.
void Services::ServeClock() {
  const uint64_t hundredths = pc_.devices.now() * 100 / pc::kJumpsPerSecond;
  const uint64_t minutes = hundredths / 6000;
  const uint64_t days = minutes / 60 / 24;
  if (caller_.High(kAx) == 0x2a) {
    caller_.SetWord(kCx, 2000);
    caller_.SetWord(kDx, 0x101 + days);
    caller_.SetLow(kAx, (6 + days) % 7);
  } else {
    caller_.SetWord(kCx, minutes / 60 % 24 << 8 | minutes % 60);
    caller_.SetWord(kDx, hundredths / 100 % 60 << 8 | hundredths % 100);
  }
}

// For cx:dx microseconds. The ticks that fall within them are counted, but call no handler.
void Services::Wait() {
  const uint64_t microseconds = uint64_t{caller_.Word(kCx)} << 16 | caller_.Word(kDx);
  const uint64_t jumps = microseconds * pc::kJumpsPerSecond / 1'000'000;
  const uint64_t ticks = jumps / pc::kJumpsPerTimerCycle >> 16;
  // The interrupt that is then pending counts the last one.
  pc_.memory.Write(kTickCount, 4,
                   pc_.memory.Read(kTickCount, 4) + std::max<uint64_t>(ticks, 1) - 1);
  pc_.devices.Advance(jumps);
  caller_.SetFlag(pc::kCarryFlag, false);
}

void Services::Answer(const Reply& reply) {
  caller_.SetFlag(pc::kCarryFlag, !reply);
  caller_.SetWord(kAx, reply ? *reply : static_cast<uint16_t>(reply.error()));
}

// The first gap that fits. Each block follows one paragraph of DOS's own.
Reply Services::Allocate() {
  std::map<uint16_t, uint16_t> taken = blocks_;
  taken[kEndOfMemory + 1] = 0;
  int start = kProgramSegment;
  int largest = 0;
  for (const auto& [next, size] : taken) {
    const int room = next - 1 - start;
    if (room >= caller_.Word(kBx)) return blocks_[start] = caller_.Word(kBx), start;
    largest = std::max(largest, room);
    start = next + size + 1;
  }
  caller_.SetWord(kBx, largest);
  return std::unexpected(Refusal::kNoMemory);
}

Reply Services::Resize() {
  const auto block = blocks_.find(caller_.Selector(kEs));
  if (block == blocks_.end()) return std::unexpected(Refusal::kBadBlock);
  const auto next = std::next(block);
  const uint16_t room = (next == blocks_.end() ? kEndOfMemory : next->first - 1) - block->first;
  if (caller_.Word(kBx) > room) {
    caller_.SetWord(kBx, room);
    return std::unexpected(Refusal::kNoMemory);
  }
  block->second = caller_.Word(kBx);
  return block->first;
}

}  // namespace assay::oracle::dos
