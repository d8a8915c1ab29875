#include "oracle/linux/emulator.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

#include "oracle/linux/faults.h"
#include "oracle/linux/identity.h"
#include "oracle/linux/layout.h"
#include "oracle/unicorn/engine_cpu.h"

namespace assay::oracle::linux_model {
namespace {

constexpr size_t kSeenSlots = 1 << 13;
constexpr uint64_t kEpochStep = uint64_t{1} << 16;
constexpr size_t kMaxStudiedBytes = 1 << 20;
constexpr size_t kStudyOverhead = 128;

constexpr uint64_t kWorkOfFreshPage = 100;
constexpr uint64_t kWorkOfRewrittenCode = 2000;
// Fresh pages are charged only when the credit is renewed.
constexpr uint64_t kMaxCredit = 10'000;

enum Vector { kDivideError = 0, kBreakpoint = 3, kProtectionFault = 13, kLinuxCall = 0x80 };

class EmulatedCpu : public EngineCpu {
 public:
  EmulatedCpu(Engine& engine, Process& process, uint64_t address)
      : EngineCpu(engine, address), process_(process) {}

  int Bits() override { return process_.job.startup.bits; }
  bool Read(uint64_t address, std::span<uint8_t> bytes) override {
    return process_.Peek(address, bytes);
  }

 private:
  Process& process_;
};

}  // namespace

Emulator::Emulator(int bits, bool steps) : bits_(bits), seen_(kSeenSlots) {
  engine_.OnTranslate([this](uint64_t page, Access access) { return OnTranslate(page, access); });
  user_mode_.Enter(bits);
  engine_.ForgetCode();
  if (steps) {
    engine_.OnInstruction<&Emulator::OnInstruction>(this);
  } else {
    engine_.OnBlock<&Emulator::OnBlock>(this);
  }
  engine_.OnSyscall([this] { OnCall(64); });
  engine_.OnInterrupt([this](int vector) { OnInterrupt(vector); });
  engine_.OnCpuid([this] { OnCpuid(); });
}

Emulator::Result Emulator::Run(const Job& job, uint64_t shape) {
  Process process(job, memory_, user_mode_);
  process_ = &process;
  epoch_ += kEpochStep;
  credit_ = credit_given_ = 0;
  pending_.reset();
  state_changed_ = inexact_ = false;
  doubt_ = Doubt::kNone;
  covered_ = {};
  user_mode_.Reset(job.startup);
  memory_.Load(job.startup, process.regions(), shape);

  const Engine::Stop stop = engine_.Run(job.startup.entry);
  if (!process.ended()) EndAtFault(stop);

  memory_.Unload();
  process_ = nullptr;
  return {process.TakeObservation(), doubt_, inexact_, process.calls()};
}

std::optional<Engine::Translation> Emulator::OnTranslate(uint64_t page, Access access) {
  if (process_ == nullptr || access == kRead) {
    if (const auto kernel = UserMode::Translate(page)) return kernel;
  }
  refused_page_ = page;
  refused_access_ = access;
  return process_ == nullptr ? std::nullopt : memory_.Translate(page, access);
}

// The hottest function of all.
void Emulator::OnBlock(uint64_t address, uint32_t size) {
  Seen& seen = seen_[(address ^ address >> 13) % kSeenSlots];
  if (seen.address == address && seen.stamp == (epoch_ | size) && seen.plain_work != 0 &&
      seen.plain_work <= credit_) {
    credit_ -= seen.plain_work;
    return;
  }
  Examine(seen, address, size);
  if (process_->ended()) engine_.RequestStop();
}

void Emulator::OnInstruction(uint64_t address, uint32_t size) {
  // Unicorn gives no size for an instruction that it rejects.
  OnBlock(address, size > kLongestInstruction ? 1 : size);
  Tracer* tracer = process_->job.probes.tracer;
  if (tracer == nullptr || process_->ended()) return;
  EmulatedCpu cpu(engine_, *process_, address);
  if (tracer->BeforeInstruction(cpu)) return;
  process_->End(Ending::kBudget, "the tracer ended the run");
  engine_.RequestStop();
}

// Brings the process up to date with the blocks that have run. False if that ends it.
bool Emulator::Settle() {
  process_->Spend(credit_given_ - credit_ + memory_.TakeFreshPages() * kWorkOfFreshPage);
  credit_ = credit_given_ = 0;
  if (pending_) {
    if (pending_->kind == Obstacle::Kind::kForbidden) {
      process_->Kill(SIGSEGV, fmt::format("a forbidden instruction at {:#x}", pending_->address));
    } else if (pending_->kind == Obstacle::Kind::kMisaligned) {
      process_->Kill(SIGSEGV, fmt::format("a misaligned access at {:#x}", pending_->address));
    } else {
      Distrust(pending_->address);
    }
  }
  if (std::exchange(state_changed_, false) && !user_mode_.IsOrdinary() && !process_->ended()) {
    doubt_ = Doubt::kDistrusted;
    process_->End(Ending::kUnsupported, "Unicorn is not trusted with these flags or segments");
  }
  return !process_->ended();
}

void Emulator::Examine(Seen& seen, uint64_t address, uint32_t size) {
  if (!Settle()) return;
  if (seen.address != address || seen.stamp != (epoch_ | size)) {
    Meet(seen, address, size);
  } else if (seen.writable && (seen.bytes == nullptr ||
                               std::memcmp(seen.bytes, seen.study->first.data(), size) != 0)) {
    const std::string before = seen.study->first.substr(0, size);
    Meet(seen, address, size);
    if (!seen.study->first.starts_with(before)) process_->Spend(kWorkOfRewrittenCode);
  }
  const BlockFacts& facts = seen.study->second;
  if (!process_->Spend(facts.work)) return;
  if (!facts.Plain()) Foresee(facts, address);
  // With no credit, the next block comes here too.
  if (pending_ || state_changed_) return;
  credit_ = credit_given_ =
      static_cast<int64_t>(std::min(kMaxCredit, process_->job.limits.work - process_->work()));
}

void Emulator::Meet(Seen& seen, uint64_t address, uint32_t size) {
  if (studied_bytes_ > kMaxStudiedBytes) {
    studies_.clear();
    studied_bytes_ = 0;
    epoch_ += kEpochStep;
  }
  std::string key = process_->ReadSome(address, size + kLongestInstruction - 1, kExecute);
  const size_t available = key.size();
  key += GuestBytes(size, 2);
  const auto [study, fresh] = studies_.try_emplace(std::move(key));
  if (fresh) {
    study->second = StudyBlock(std::string_view(study->first).substr(0, available), size, bits_);
    studied_bytes_ += available + kStudyOverhead;
  }
  const uint64_t last = address + size - 1;
  const Regions& regions = process_->regions();
  const bool writable = ((regions.RightsAt(address) | regions.RightsAt(last)) & kWrite) != 0;
  const bool one_page = PageStart(address) == PageStart(last);
  seen = {.address = address,
          .stamp = epoch_ | size,
          .plain_work = study->second.Plain() && !writable ? study->second.work : 0,
          .writable = writable,
          .bytes = writable && one_page ? memory_.HostAddress(address) : nullptr,
          .study = &*study};
  if (const std::optional<uint32_t> offset = study->second.inexact) {
    inexact_ = true;
    if (process_->job.exact) Distrust(address + *offset);
  }
  auto* coverage = process_->job.probes.coverage;
  if (coverage != nullptr && covered_.insert(address << 16 | size).second) {
    coverage->push_back({address, size, bits_});
  }
}

// A block runs past its obstacle, in case it faults before it. That does no harm: a system call
// ends a block, and nothing else that a block does is ever seen.
void Emulator::Foresee(const BlockFacts& facts, uint64_t address) {
  state_changed_ = facts.changes_state;
  if ((facts.uses_fs && !user_mode_.HoldsData(Register::kFs)) ||
      (facts.uses_gs && !user_mode_.HoldsData(Register::kGs))) {
    return Distrust(address);
  }
  if (facts.obstacle) {
    pending_ = {facts.obstacle->kind, address, address + facts.obstacle->offset};
    if (pending_->kind == Obstacle::Kind::kDistrusted) return Distrust(pending_->address);
  }
  if (facts.needs_steps) return Distrust(address, Doubt::kNeedsSteps);
  for (const AlignedAccess& access : facts.aligned) {
    const auto& factors = access.address.factors;
    uint64_t sum = factors[Residue::kOne] + factors[Residue::kBlockAddress] * address;
    for (int i = 0; i < Residue::kBlockAddress; ++i) {
      const Register name = i == Residue::kFsBase   ? Register::kFsBase
                            : i == Residue::kGsBase ? Register::kGsBase
                                                    : GeneralRegister(i);
      if (factors[i] != 0) sum += factors[i] * engine_.Get(name);
    }
    if (sum % 16 != 0) {
      pending_ = {Obstacle::Kind::kMisaligned, address, address + access.offset};
      return;
    }
  }
}

void Emulator::OnCall(int bits) {
  using enum Register;
  constexpr std::array kArguments64 = {kRdi, kRsi, kRdx, kR10, kR8, kR9};
  constexpr std::array kArguments32 = {kRbx, kRcx, kRdx, kRsi, kRdi, kRbp};
  if (Settle()) {
    std::array<uint64_t, 6> arguments{};
    for (int i = 0; i < 6; ++i) {
      arguments[i] = engine_.Get(bits == 64 ? kArguments64[i] : kArguments32[i]);
    }
    const uint64_t version = memory_.code_version();
    engine_.Set(kRax, LowBits(process_->Serve(bits, engine_.Get(kRax), arguments), bits_));
    if (memory_.code_version() != version) epoch_ += kEpochStep;
    if (bits == 64) {
      engine_.Set(kRcx, engine_.Get(kRip) + 2);
      engine_.Set(kR11, engine_.Get(kFlags));
    }
  }
  if (process_->ended()) engine_.RequestStop();
}

void Emulator::OnCpuid() {
  using enum Register;
  const std::array<uint32_t, 4> values = Cpuid(engine_.Get(kRax));
  constexpr std::array kResults = {kRax, kRbx, kRcx, kRdx};
  for (int i = 0; i < 4; ++i) engine_.Set(kResults[i], values[i]);
}

// Whether the fault at hand, rather than a pending obstacle or the budget, ends the process.
bool Emulator::FaultsFirst() {
  const uint64_t at = engine_.Get(Register::kRip);
  if (pending_ && at >= pending_->block && at < pending_->address) pending_.reset();
  return Settle();
}

void Emulator::OnInterrupt(int vector) {
  if (vector == kLinuxCall) return OnCall(32);
  const uint64_t at = engine_.Get(Register::kRip);
  if (FaultsFirst()) {
    if (vector == kDivideError) process_->Kill(SIGFPE, fmt::format("a division at {:#x}", at));
    if (vector == kBreakpoint) process_->Kill(SIGTRAP, fmt::format("before {:#x}", at));
    // Linux's descriptor table has more entries than ours.
    if (vector == kProtectionFault && !LoadsSegment(InstructionAt(at))) {
      process_->Kill(SIGSEGV, fmt::format("a protection fault at {:#x}", at));
    }
    Distrust(at);
  }
  engine_.RequestStop();
}

void Emulator::EndAtFault(Engine::Stop stop) {
  const uint64_t at = engine_.Get(Register::kRip);
  const uint64_t page = refused_page_;
  const Access access = refused_access_;
  const bool undefined =
      stop == Engine::Stop::kInvalidInstruction && IsUndefined(InstructionAt(at));
  if (undefined && pending_ && pending_->address == at) pending_.reset();
  if (!FaultsFirst()) return;
  if (undefined) return EndAtInvalidInstruction(*process_, at, bits_);
  if (stop != Engine::Stop::kBadAccess) return Distrust(at);
  if (access == kExecute && page == kVsyscallPage) return EndAtVsyscall(*process_);
  // Through the stack segment, an address that is not canonical, or wraps, raises SIGBUS instead.
  const bool outside = bits_ == 64 ? SignExtend(page, 48) != page : page >= UserEnd(32);
  if (outside && access != kExecute && UsesStackSegment(InstructionAt(at))) return Distrust(at);
  const char* verb = access == kExecute ? "fetch from" : access == kWrite ? "write to" : "read of";
  process_->Kill(SIGSEGV, fmt::format("a {} the page {:#x} at {:#x}", verb, page, at));
}

void Emulator::Distrust(uint64_t address, Doubt doubt) {
  if (process_->ended()) return;
  doubt_ = doubt;
  process_->End(Ending::kUnsupported, fmt::format("Unicorn is not trusted with {} at {:#x}",
                                                  MnemonicOf(InstructionAt(address)), address));
}

}  // namespace assay::oracle::linux_model
