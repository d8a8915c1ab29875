#include "oracle/pc/machine.h"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/pc/events.h"
#include "oracle/pc/needs.h"
#include "oracle/pc/paging.h"
#include "oracle/unicorn/engine_cpu.h"

namespace assay::oracle::pc {
namespace {

// A unit of work is one jump backward, or sixteen bytes of code or of what we write for the guest.
// None depends on where Unicorn happens to end its blocks.
constexpr uint64_t kWorkScale = 16;
// Stopping the engine takes about as long as this many units.
constexpr uint64_t kWorkOfAnEvent = 100;
constexpr uint64_t kJumpsOfAnEvent = 16;

// Unicorn searches its hooks one by one, so past this number one hook on everything is faster.
// Real-mode code that needs any tends to need hundreds.
constexpr size_t kMostWatches = 24;
// With more changed blocks than this, the image is no mere variant of the last one.
constexpr size_t kBlocksOfAVariant = 16;

constexpr uint64_t kFirstDeviceMemory = 0xfd00'0000;
constexpr uint64_t kFourGigabytes = uint64_t{1} << 32;

class TracedCpu : public EngineCpu {
 public:
  TracedCpu(Engine& engine, Hardware& pc)
      : EngineCpu(engine, pc.state.InstructionAddress()), pc_(pc) {}

  int Bits() override { return pc_.state.Bits(); }
  uint64_t SegmentBase(int number) override { return pc_.state.SegmentBase(number); }
  bool Read(uint64_t address, std::span<uint8_t> bytes) override {
    return std::ranges::copy(Fetch(pc_.state, pc_.memory, address, bytes.size()), bytes.begin())
               .out == bytes.end();
  }

 private:
  Hardware& pc_;
};

std::string_view DeviceAt(uint64_t address) {
  if (address >> 20 == 0xfec) return "the I/O APIC";
  if (address >> 20 == 0xfed) return "the HPET";
  return address >> 20 == 0xfee ? "the local APIC" : "device memory";
}

}  // namespace

Machine::Machine() { MakeProcessor(); }

void Machine::MakeProcessor() {
  processor_.reset();
  processor_ = std::make_unique<Processor>();
  watched_.clear();
  maybe_watched_.reset();
  watches_all_ = watches_singly_ = false;
  memory_.ForgetCode();

  Engine& engine = processor_->engine();
  engine.Map(0, memory_.ram());
  engine.MapDevice(
      kRamSize, kFourGigabytes - kRamSize,
      [this](uint64_t offset, int) { return OnDeviceMemory(kRamSize + offset), 0; },
      [this](uint64_t offset, int, uint64_t) { OnDeviceMemory(kRamSize + offset); });

  // Unicorn reports no translation until some block has ended in a jump.
  const std::string_view jump_and_halt("\xeb\x00\xf4", 3);
  const std::string displaced(memory_.View(0, jump_and_halt.size()));
  processor_->Reset();
  memory_.Write(0, jump_and_halt);
  engine.Run(0);
  memory_.Write(0, displaced);
  engine.ForgetCode();

  engine.OnTranslated([this](uint64_t address, uint32_t size) { OnTranslated(address, size); });
  engine.OnBlock<&Machine::OnBlock>(this);
  engine.OnInterrupt([this](int vector) {
    if (pause_ != Pause::kNone) return;
    pc_->state = processor_->Load();
    raised_ = vector;
    Stop(Pause::kRaised);
  });
  engine.OnPortIn([this](uint16_t port, int size) {
    const uint32_t value = pc_->devices.In(port, size);
    StopIfEnded();
    return value;
  });
  engine.OnPortOut([this](uint16_t port, int size, uint32_t value) {
    pc_->devices.Out(port, size, value);
    StopIfEnded();
  });
}

Hardware& Machine::PowerOn(const Inputs& inputs, const Limits& limits, const Probes& probes,
                           std::string_view serial_input) {
  memory_.Clear();
  probes_ = probes;
  concluded_ = false;
  work_ = 0;
  work_limit_ = std::min(limits.work, kNever / kWorkScale) * kWorkScale;
  previous_block_end_ = 0;
  covered_.clear();
  return pc_.emplace(processor_->Reset(), memory_,
                     Outcome(inputs.until, limits.output, probes.expected_output), serial_input);
}

Observation Machine::Run(const Firmware& firmware) {
  has_firmware_ = static_cast<bool>(firmware);
  ForgetChangedCode();
  if (probes_.tracer != nullptr) WatchAll();
  memory_.TakeBytesWritten();  // Loading is not the guest's work.
  pc_->state.UpdateMode();
  while (!pc_->outcome.ended()) Step(firmware);
  Conclude();
  return std::move(pc_->outcome.observation());
}

// The engine is still in real mode here, where a linear address is a physical one.
void Machine::ForgetChangedCode() {
  const std::vector<Memory::Range> changed = memory_.TakeChangedCode();
  const bool variant = changed.size() <= kBlocksOfAVariant;
  if (variant && watches_all_ && watches_singly_) {
    MakeProcessor();  // Unicorn would search the single hooks at every instruction.
    processor_->Reset();
    WatchAll();
  } else if (variant) {
    for (const auto& [address, size] : changed) processor_->engine().ForgetCode(address, size);
  } else if (watches_all_ || watched_.size() > kMostWatches / 2) {
    MakeProcessor();  // Hooks cannot be taken back, and the last image's would slow this one.
    processor_->Reset();
  } else {
    ForgetAllCode();
  }
}

void Machine::ForgetAllCode() {
  processor_->engine().ForgetCode();
  memory_.ForgetCode();
}

void Machine::WatchAll() {
  if (std::exchange(watches_all_, true)) return;
  processor_->engine().OnInstruction<&Machine::OnAnyInstruction>(this);
  ForgetAllCode();
}

// Runs the guest until it needs something, and sees to that.
void Machine::Step(const Firmware& firmware) {
  State& state = pc_->state;
  Engine& engine = processor_->engine();
  if (memory_.code_overwritten()) ForgetAllCode();
  follows_branches_ = pc_->extensions.FollowsBranches(state);
  if (follows_branches_) WatchAll();
  processor_->Store(state);
  pause_ = Pause::kNone;
  const Engine::Stop stop = engine.Run(state.ip);
  if (pc_->outcome.ended()) return;
  if (pause_ == Pause::kRetranslate) {
    return watches_all_ ? ForgetAllCode() : engine.ForgetCode(state.InstructionAddress(), 1);
  }

  if (pause_ == Pause::kNone) {
    state = processor_->Load();
    OnOwnStop(stop, firmware);
  } else if (pause_ == Pause::kInterrupt) {
    const uint8_t vector = pc_->devices.AcknowledgeInterrupt();
    Deliver({.vector = vector, .kind = Event::Kind::kExternal}, *pc_);
  } else if (pause_ == Pause::kRaised) {
    Raise(raised_, firmware);
  }
  previous_block_end_ = 0;
  pc_->devices.Advance(kJumpsOfAnEvent);
  work_ += kWorkOfAnEvent * kWorkScale + memory_.TakeBytesWritten();
  if (work_ > work_limit_) pc_->outcome.Stall(Ending::kBudget, {}, {});
}

void Machine::OnOwnStop(Engine::Stop stop, const Firmware& firmware) {
  switch (stop) {
    case Engine::Stop::kInvalidInstruction:
      return Raise(kInvalidOpcode, firmware);
    case Engine::Stop::kBadAccess:
      return pc_->outcome.Crash("runaway", "it reached for memory that the machine does not have");
    case Engine::Stop::kAskedOrHalted:
      return Halt();
  }
}

void Machine::Raise(int vector, const Firmware& firmware) {
  State& state = pc_->state;
  const Event event = processor_->Raised(vector, state, memory_);
  if (event.kind == Event::Kind::kSoftware && InFirmware(state.InstructionAddress())) {
    state.ip += event.length;
    return firmware(event.vector);
  }
  if (event.kind == Event::Kind::kException && event.vector == kInvalidOpcode) {
    CheckInvalid(*pc_, processor_->engine());
  }
  Deliver(event, *pc_);
}

void Machine::Halt() {
  State& state = pc_->state;
  if (!pc_->Interruptible() || !pc_->devices.AwaitInterrupt()) {
    pc_->outcome.Stall(
        Ending::kSignal, "halt",
        fmt::format("nothing can wake it from the hlt at {:#x}", state.InstructionAddress() - 1));
  }
}

// At the very moment that the run ends: Unicorn may go on for a few instructions.
void Machine::Conclude() {
  if (std::exchange(concluded_, true)) return;
  Observation& observation = pc_->outcome.observation();
  DescribeVideoMemory(memory_.View(kVideoMemory, kVideoMemorySize), observation.state);
  pc_->devices.vga().Describe(observation.state);
  observation.executor = "unicorn";
  observation.work = work_ / kWorkScale;
}

// Puts a hook on each special instruction. A block that has a new one is translated again.
void Machine::OnTranslated(uint64_t address, uint32_t size) {
  const State state = processor_->Load();
  for (const auto& [physical, length] : Locate(state, memory_, address, size)) {
    memory_.NoteCode(physical, length);
  }
  bool hooked = false;
  for (const uint64_t at : FindSpecial(state, memory_, address, size)) {
    const bool fresh =
        watched_.insert_or_assign(at, WideOffset::Of(Fetch(state, memory_, at), state)).second;
    maybe_watched_.set(at % maybe_watched_.size());
    if (!fresh || watches_all_) continue;
    hooked = true;
    watches_all_ = watched_.size() > kMostWatches || state.RealMode();
    if (watches_all_) {
      processor_->engine().OnInstruction<&Machine::OnAnyInstruction>(this);
    } else {
      watches_singly_ = true;
      processor_->engine().OnInstructionAt<&Machine::OnWatched>(this, at);
    }
  }
  if (!hooked) return;
  LoadStateAt(address);
  Stop(Pause::kRetranslate);
}

void Machine::OnBlock(uint64_t address, uint32_t size) {
  if (pause_ != Pause::kNone) return;
  Devices& devices = pc_->devices;
  if (address < previous_block_end_) {
    work_ += kWorkScale;
    devices.Advance(1);
  }
  previous_block_end_ = address + size;
  work_ += size;
  if (work_ > work_limit_) {
    pc_->outcome.Stall(Ending::kBudget, {}, fmt::format("it was at {:#x}", address));
    return StopIfEnded();
  }
  if (devices.interrupt_pending() &&
      (processor_->engine().Get(Register::kFlags) & kInterruptFlag) != 0) {
    LoadStateAt(address);
    if (pc_->Interruptible()) return Stop(Pause::kInterrupt);
  }
  if (probes_.coverage != nullptr) Cover(address, size);
}

void Machine::OnWatched(uint64_t address, uint32_t /*size*/) {
  if (pause_ == Pause::kNone && !watches_all_) Inspect(address);
}

void Machine::OnAnyInstruction(uint64_t address, uint32_t /*size*/) {
  if (pause_ != Pause::kNone) return;
  if (probes_.tracer != nullptr && !InFirmware(address)) {
    LoadStateAt(address);
    TracedCpu cpu(processor_->engine(), *pc_);
    if (!probes_.tracer->BeforeInstruction(cpu)) {
      pc_->outcome.Unsupported("the tracer ended the run");
      return StopIfEnded();
    }
  }
  if (follows_branches_ || maybe_watched_[address % maybe_watched_.size()]) Inspect(address);
}

void Machine::Inspect(uint64_t address) {
  const auto watch = watched_.find(address);
  const bool harmless = watch == watched_.end() ||
                        (watch->second && watch->second->IsWithin64K(processor_->engine()));
  if (harmless && !follows_branches_) return;
  LoadStateAt(address);
  if (!Intervene(*pc_, processor_->engine())) return;
  processor_->Load();                      // A model may have set registers that State lacks.
  work_ -= previous_block_end_ - address;  // The rest of the block does not run.
  Stop(Pause::kResume);
}

void Machine::OnDeviceMemory(uint64_t address) {
  if (address < kFirstDeviceMemory) return;
  pc_->outcome.UnknownCall(fmt::format("{} at {:#x}", DeviceAt(address), address));
  StopIfEnded();
}

void Machine::Cover(uint64_t address, uint32_t size) {
  if (InFirmware(address) || !covered_.emplace(address, size).second) return;
  probes_.coverage->push_back({address, size, processor_->Load().Bits()});
}

bool Machine::InFirmware(uint64_t address) const {
  return has_firmware_ && address >> 16 == kFirmwareSegment >> 12;
}

void Machine::LoadStateAt(uint64_t address) {
  pc_->state = processor_->Load();
  pc_->state.ip = address - pc_->state.SegmentBase(kCs);
  if (pc_->state.Bits() != 64) pc_->state.ip &= 0xffffffff;
}

void Machine::Stop(Pause why) {
  pause_ = why;
  processor_->engine().RequestStop();
}

void Machine::StopIfEnded() {
  if (!pc_->outcome.ended()) return;
  Conclude();
  Stop(Pause::kResume);
}

}  // namespace assay::oracle::pc
