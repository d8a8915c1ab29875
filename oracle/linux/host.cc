#include "oracle/linux/host.h"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/compare.h"
#include "oracle/linux/faults.h"
#include "oracle/linux/host_cpu.h"
#include "oracle/linux/layout.h"

namespace assay::oracle::linux_model {
namespace {

// The host has no counter to lend, so work is processor time, at 4 ns a unit. Counting ticks, not
// reading a clock, makes a stall of the whole machine cost one tick at most.
constexpr uint64_t kWorkOfTick = std::chrono::nanoseconds(Tracee::kTick).count() / 4;
// However short a run is, one tick may fall in it; and its twin may meet a few more.
constexpr uint64_t kSpareTicks = 3;

// Stops are counted already, and their time varies with the machine's load. A tick in which this
// much was counted is theirs, and free. A candidate may be eight times as slow, here as in all.
constexpr uint64_t kBusyTick = 48 * Host::kWorkOfStop;
constexpr uint64_t kBusyTickOfCandidate = kBusyTick / 8;

// A larger guest's memory is not left for the next run to clear.
constexpr uint64_t kMemoryKept = 64 << 20;

// A single step costs microseconds, so tracing gives up after this many.
constexpr uint64_t kMostSteps = 200'000;

// One result in two goes unnoticed once in 2^20 times.
constexpr int kRepeatsOfRandomRun = 20;

class TickMeter {
 public:
  explicit TickMeter(Process& process)
      : process_(process),
        busy_(process.job.limits.executor.empty() ? kBusyTick : kBusyTickOfCandidate) {}

  // False if the tick ends the run.
  bool Tick() {
    const bool free = ticks_++ == 0 || process_.work() - work_at_last_ >= busy_;
    const bool goes_on = free || process_.Spend(kWorkOfTick);
    work_at_last_ = process_.work();
    return goes_on;
  }

 private:
  Process& process_;
  uint64_t busy_;
  uint64_t ticks_ = 0;
  uint64_t work_at_last_ = 0;
};

void ServeCall(const Tracee& tracee, Process& process) {
  const Tracee::GuestCall call = tracee.StoppedCall();
  // i386's fast ways into the kernel return through the vDSO.
  if (call.bits == 32 && process.ReadSome(call.next_instruction - 2, 2, kExecute) != "\xcd\x80") {
    return process.Refuse("any way to make an i386 system call but int 0x80");
  }
  process.Spend(Host::kWorkOfStop);
  const int64_t result = process.Serve(call.bits, call.number, call.arguments);
  if (process.ended()) return;
  tracee.SetResult(LowBits(result, process.job.startup.bits));
  if (process.job.probes.tracer != nullptr && call.bits == 64) {
    // `syscall` has copied the flags with the trap flag of our single step.
    user_regs_struct registers = tracee.Registers();
    registers.r11 &= ~uint64_t{1 << 8};
    tracee.SetRegisters(registers);
  }
}

void HandleSignal(Tracee& tracee, Process& process, int signal) {
  const siginfo_t info = tracee.StoppedSignal();
  if (info.si_code <= 0) throw HostFailure("another process sent the guest " + SignalName(signal));
  const bool stepped = signal == SIGTRAP && info.si_code != SI_KERNEL;
  if (stepped && process.job.probes.tracer != nullptr) return;
  HostCpu cpu(tracee, process);
  const uint64_t at = cpu.InstructionAddress();
  const bool protection_fault = signal == SIGSEGV && info.si_code == SI_KERNEL;
  if ((signal == SIGILL || protection_fault) && cpu.StandIn()) {
    process.Spend(Host::kWorkOfStop);
  } else if (signal == SIGILL) {
    EndAtInvalidInstruction(process, at, cpu.Bits());
  } else if (signal == SIGSYS || PageStart(at) == kVsyscallPage) {
    EndAtVsyscall(process);
  } else if (signal == SIGSEGV && !protection_fault) {
    process.Kill(signal, fmt::format("an access to {} at {:#x}", info.si_addr, at));
  } else {
    process.Kill(signal, fmt::format("at {:#x}", at));
  }
}

// Whether the bytes at `at` are an opcode, and not, say, part of a branch's distance. Decoding that
// starts anywhere falls into step within a few instructions.
bool IsOpcode(std::string_view code, size_t at, int bits) {
  for (size_t start = at - std::min<size_t>(at, 64);;) {
    const Decoded instruction(code.substr(start), bits);
    const size_t end = start + (instruction.Valid() ? instruction.Length() : 1);
    if (end > at) return instruction.Valid() && start + instruction.Info().raw.prefix_count == at;
    start = end;
  }
}

// rdrand, rdseed and rdpid cannot be made to fault. Each is 0f c7 and a ModRM byte from f0 up.
bool MayBeRandom(const Startup& startup) {
  std::string code;
  for (const auto& [address, bytes] : startup.pages) {
    if ((startup.regions.RightsAt(address) & kExecute) != 0) code += bytes;
  }
  for (size_t at = 0; (at = code.find("\x0f\xc7", at)) != std::string::npos; ++at) {
    if (static_cast<uint8_t>(code[at + 2]) >= 0xf0 && IsOpcode(code, at, startup.bits)) return true;
  }
  return false;
}

}  // namespace

Observation Host::RunOnce(Job job) {
  job.limits.work = std::max(job.limits.work, job.limits.work + (kSpareTicks - 1) * kWorkOfTick);
  memory_->Load(job.startup);
  Process process(job, *memory_, *memory_);
  Tracer* tracer = job.probes.tracer;
  TickMeter meter(process);
  uint64_t steps = 0;
  while (!process.ended()) {
    if (tracer != nullptr) {
      HostCpu cpu(*tracee_, process);
      if (++steps > kMostSteps || !tracer->BeforeInstruction(cpu))
        process.End(Ending::kBudget, "the tracer ended the run");
      if (!process.Spend(1)) break;
    }
    int stop = tracee_->Resume(tracer != nullptr);
    for (; stop == SIGPROF; stop = tracee_->Resume(tracer != nullptr)) {
      if (tracer == nullptr && !meter.Tick()) break;
    }
    if (stop == Tracee::kCallStop) {
      ServeCall(*tracee_, process);
    } else if (stop != SIGPROF) {
      HandleSignal(*tracee_, process, stop);
    }
  }
  if (process.regions().total_size() > kMemoryKept) memory_->Unmap(0, UserEnd(64));
  return process.TakeObservation();
}

std::expected<Observation, std::string> Host::Run(const Job& job) {
  try {
    if (tracee_ == nullptr || !tracee_->BelongsToThisThread()) {
      tracee_ = std::make_unique<Tracee>();
      memory_ = std::make_unique<HostMemory>(*tracee_);
    }
    Observation first = RunOnce(job);
    if (first.ending == Ending::kBudget || job.probes.tracer != nullptr ||
        !MayBeRandom(job.startup)) {
      return first;
    }
    for (int i = 0; i < kRepeatsOfRandomRun; ++i) {
      if (Alike(first, RunOnce(job))) continue;
      return Observation{.detail = "its result changes from run to run, as with rdrand"};
    }
    return first;
  } catch (const HostFailure& failure) {
    tracee_.reset();
    return std::unexpected<std::string>(failure.what());
  }
}

}  // namespace assay::oracle::linux_model
