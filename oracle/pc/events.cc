#include "oracle/pc/events.h"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <string>

#include "oracle/pc/paging.h"

namespace assay::oracle::pc {
namespace {

constexpr uint32_t kTaskGate = 5;

bool IsException(const Event& event, uint8_t vector) {
  return event.kind == Event::Kind::kException && event.vector == vector;
}

bool IsContributory(const Event& event) {
  return event.kind == Event::Kind::kException &&
         (event.vector == kDivideError || event.vector == kControlProtection ||
          (event.vector >= kInvalidTaskState && event.vector <= kGeneralProtection));
}

bool HasErrorCode(const Event& event) {
  return (IsContributory(event) && event.vector != kDivideError) ||
         IsException(event, kDoubleFault) || IsException(event, kPageFault) ||
         IsException(event, kAlignmentCheck);
}

bool MakesDoubleFault(const Event& first, const Event& second) {
  return IsException(first, kPageFault) || (IsContributory(first) && IsContributory(second));
}

std::string Name(const Event& event, const State& state) {
  static constexpr std::array kNames = {"#DE", "#DB", "NMI", "#BP", "#OF", "#BR", "#UD", "#NM",
                                        "#DF", "#9",  "#TS", "#NP", "#SS", "#GP", "#PF", "#15",
                                        "#MF", "#AC", "#MC", "#XM", "#VE", "#CP"};
  if (event.kind != Event::Kind::kException || event.vector >= kNames.size()) {
    return fmt::format("{} {:#x}", event.kind == Event::Kind::kSoftware ? "int" : "interrupt",
                       event.vector);
  }
  std::string name = kNames[event.vector];
  if (HasErrorCode(event)) name += fmt::format("({:#x})", event.error);
  if (event.vector == kPageFault) name += fmt::format(" on {:#x}", state.cr[2]);
  return name;
}

// One attempt to enter a handler, as the manual's description of INT n has it. After the first
// fault the remaining steps change nothing.
class Delivery {
 public:
  Delivery(const Event& event, State& state, Memory& memory, Outcome& outcome)
      : event_(event), old_(state), new_(state), memory_(memory), outcome_(outcome) {}

  std::optional<Event> Attempt() {
    if (old_.Virtual8086()) {
      outcome_.Unsupported("an interrupt in virtual-8086 mode is not modelled");
    } else if (old_.RealMode()) {
      ThroughVector();
    } else {
      ThroughGate();
    }
    if (outcome_.ended()) return std::nullopt;
    new_.UpdateMode();
    if (!fault_) old_ = new_;
    return fault_;
  }

 private:
  void Require(bool holds, Vector vector, uint32_t error) {
    if (holds || fault_) return;
    const bool external = vector != kPageFault && event_.kind != Event::Kind::kSoftware;
    fault_ = Event{.vector = vector, .error = error | (external ? 1 : 0)};
  }

  std::optional<uint64_t> Physical(uint64_t address, uint8_t access) {
    Require(IsCanonical(address), access == kSupervisorRead ? kGeneralProtection : kStackFault, 0);
    if (fault_) return std::nullopt;
    const auto physical = Translate(old_, memory_, address, access);
    if (physical) return *physical;
    old_.cr[2] = address;
    Require(false, kPageFault, physical.error());
    return std::nullopt;
  }

  // A byte at a time, since a value may straddle two pages.
  uint64_t Read(uint64_t address, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; ++i) {
      if (auto at = Physical(address + i, kSupervisorRead)) value |= memory_.Read(*at, 1) << 8 * i;
    }
    return value;
  }

  void Push(uint64_t value, int size) {
    const SegmentCache& stack = new_.segments[kSs];
    const uint64_t mask = old_.LongMode() ? ~uint64_t{0} : stack.Has(kBig) ? 0xffffffff : 0xffff;
    uint64_t& pointer = new_.registers[kSp];
    pointer = (pointer & ~mask) | ((pointer - size) & mask);
    const uint64_t address = (old_.LongMode() ? 0 : stack.base) + (pointer & mask);
    const uint8_t access = kPageWrite | (stack.Ring() == 3 ? kPageUser : 0);
    const int first = std::min<uint64_t>(size, kPageSize - address % kPageSize);
    if (auto at = Physical(address, access)) memory_.Write(*at, first, value);
    if (first == size) return;
    if (auto at = Physical(address + first, access)) {
      memory_.Write(*at, size - first, value >> 8 * first);
    }
  }

  void PushReturn(int size) {
    Push(old_.flags, size);
    Push(old_.segments[kCs].selector, size);
    Push(old_.ip + event_.length, size);
  }

  SegmentCache Descriptor(uint16_t selector, Vector complaint) {
    const SegmentCache& table = (selector & 4) != 0 ? old_.ldt : old_.gdt;
    Require(selector > 3 && (selector | 7U) <= table.limit, complaint, selector & ~3);
    return UnpackDescriptor(selector, Read(table.base + (selector & ~7), 8));
  }

  uint64_t FromTaskState(uint32_t offset, int size) {
    Require(offset + size - 1 <= old_.task.limit, kInvalidTaskState, old_.task.selector & ~3);
    return Read(old_.task.base + offset, size);
  }

  void ThroughVector() {
    Require(event_.vector * 4U + 3 <= old_.idt.limit, kGeneralProtection, 0);
    const uint32_t handler = Read(old_.idt.base + event_.vector * 4, 4);
    if (!fault_ && handler == 0) {
      outcome_.UnknownCall(fmt::format("the BIOS's handler of {}", Name(event_, old_)));
    }
    PushReturn(2);
    new_.segments[kCs].selector = handler >> 16;
    new_.segments[kCs].base = (handler >> 16) * 16;
    new_.ip = handler & 0xffff;
    new_.flags &= ~uint64_t{kInterruptFlag | kTrapFlag | kAlignmentFlag | kResumeFlag};
  }

  void ThroughGate() {
    const bool is_long = old_.LongMode();
    const uint32_t gate_size = is_long ? 16 : 8;
    const uint32_t gate_error = event_.vector * 8 + 2;
    Require((event_.vector + 1) * gate_size - 1 <= old_.idt.limit, kGeneralProtection, gate_error);
    const uint64_t place = old_.idt.base + event_.vector * gate_size;
    const uint64_t gate = Read(place, 8);
    const SegmentCache rights = UnpackDescriptor(0, gate);
    const uint32_t type = gate >> 40 & 0x1f;
    const bool known = (type | 1) == 15 || (!is_long && ((type | 1) == 7 || type == kTaskGate));
    const bool allowed = event_.kind != Event::Kind::kSoftware || rights.Ring() >= old_.Ring();
    Require(known && allowed, kGeneralProtection, gate_error);
    Require(rights.Has(kPresent), kSegmentAbsent, gate_error);
    if (!fault_ && type == kTaskGate) return outcome_.Unsupported("a task gate is not modelled");

    const int size = is_long ? 8 : rights.Has(kCode) ? 4 : 2;
    new_.ip = (gate & 0xffff) | (size > 2 ? gate >> 48 << 16 : 0);
    if (is_long) new_.ip |= Read(place + 8, 4) << 32;
    const int ring = LoadCode(gate >> 16);
    if (is_long) {
      SwitchLongStack(ring, gate >> 32 & 7);
    } else if (ring != old_.Ring()) {
      SwitchStack(ring);
    }
    if (is_long || ring != old_.Ring()) {
      Push(old_.segments[kSs].selector, size);
      Push(old_.registers[kSp], size);
    }
    PushReturn(size);
    if (HasErrorCode(event_)) Push(event_.error, size);
    const bool trap_gate = (type & 1) != 0;
    new_.flags &= ~uint64_t{kTrapFlag | kNestedTaskFlag | kResumeFlag};
    if (!trap_gate) new_.flags &= ~uint64_t{kInterruptFlag};
  }

  // Returns the ring that the handler runs in.
  int LoadCode(uint16_t selector) {
    SegmentCache code = Descriptor(selector, kGeneralProtection);
    const uint32_t error = selector & ~3;
    Require(code.Has(kCodeOrData | kCode) && code.Ring() <= old_.Ring(), kGeneralProtection, error);
    Require(code.Has(kPresent), kSegmentAbsent, error);
    Require(!old_.LongMode() || (code.Has(kLong) && !code.Has(kBig)), kGeneralProtection, error);
    const int ring = code.Has(kConforming) ? old_.Ring() : code.Ring();
    code.selector = error | ring;
    new_.segments[kCs] = code;
    return ring;
  }

  void SwitchLongStack(int ring, int interrupt_stack) {
    if (interrupt_stack != 0 || ring != old_.Ring()) {
      const int slot = interrupt_stack != 0 ? 3 + interrupt_stack : ring;
      new_.registers[kSp] = FromTaskState(4 + 8 * slot, 8);
    }
    new_.registers[kSp] &= ~uint64_t{15};
    const auto level = static_cast<uint32_t>(ring);
    if (ring != old_.Ring()) new_.segments[kSs] = {.selector = level, .flags = level << 13};
  }

  void SwitchStack(int ring) {
    const int size = old_.task.Has(kCode) ? 4 : 2;
    new_.registers[kSp] = FromTaskState(size + 2 * size * ring, size);
    const uint16_t selector = FromTaskState(2 * size + 2 * size * ring, 2);
    const SegmentCache stack = Descriptor(selector, kInvalidTaskState);
    Require((selector & 3) == ring && stack.Ring() == ring && !stack.Has(kCode) &&
                stack.Has(kCodeOrData | kWritableOrReadable),
            kInvalidTaskState, selector & ~3);
    Require(stack.Has(kPresent), kStackFault, selector & ~3);
    new_.segments[kSs] = stack;
  }

  const Event event_;
  State& old_;
  State new_;
  Memory& memory_;
  Outcome& outcome_;
  std::optional<Event> fault_;
};

}  // namespace

void Deliver(Event event, Hardware& pc) {
  State& state = pc.state;
  const State before = state;
  std::string history;
  while (const auto fault = Delivery(event, state, pc.memory, pc.outcome).Attempt()) {
    if (history.empty()) {
      history = fmt::format("{} at {:#x}", Name(event, before), before.InstructionAddress());
    }
    history += ", then " + Name(*fault, state);
    if (IsException(event, kDoubleFault)) return pc.outcome.Crash("triple fault", history);
    event = MakesDoubleFault(event, *fault) ? Event{.vector = kDoubleFault} : *fault;
    if (IsException(event, kDoubleFault)) history += ", then #DF";
  }
  if (pc.extensions.FollowsBranches(state)) {
    pc.outcome.Unsupported(fmt::format("entering a handler under CET is not modelled: {} at {:#x}",
                                       Name(event, before), before.InstructionAddress()));
  }
}

}  // namespace assay::oracle::pc
