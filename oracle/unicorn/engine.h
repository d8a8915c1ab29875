// The one wrapper behind which Unicorn's header appears.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct uc_struct;
struct uc_context;

namespace assay::oracle {

// General and segment registers stand in encoding order.
// clang-format off
enum class Register : uint8_t {
  kRax, kRcx, kRdx, kRbx, kRsp, kRbp, kRsi, kRdi, kR8, kR9, kR10, kR11, kR12, kR13, kR14, kR15,
  kEs, kCs, kSs, kDs, kFs, kGs,
  kRip, kFlags, kFsBase, kGsBase,
  kCr0, kCr2, kCr3, kCr4, kDr0,
  kMxcsr, kX87Control, kX87Status, kX87Tags,
};
// clang-format on

constexpr Register GeneralRegister(int number) { return static_cast<Register>(number); }
constexpr Register SegmentRegister(int number) {
  return static_cast<Register>(static_cast<int>(Register::kEs) + number);
}

enum class TableRegister : uint8_t { kGdt, kIdt, kLdt, kTask };

struct DescriptorTable {
  uint64_t base = 0;
  uint32_t limit = 0;
  uint16_t selector = 0;  // This and `flags` are for kLdt and kTask.
  uint32_t flags = 0;
};

// Rights to a page, or the kind of one access. The values are mmap's, and Unicorn's.
enum Access : uint8_t { kRead = 1, kWrite = 2, kExecute = 4, kAnyAccess = 7 };

// An x86 processor with its memory. Misuse, which Unicorn refuses, throws std::logic_error.
class Engine {
 public:
  // The whole state of the processor, hidden parts included, but no memory.
  using Context = std::unique_ptr<uc_context, void (*)(uc_context*)>;

  struct Translation {
    uint64_t physical_address = 0;
    uint8_t rights = 0;
  };

  enum class Stop : uint8_t {
    kAskedOrHalted,       // RequestStop, or `hlt`: the owner knows which.
    kInvalidInstruction,  // #UD or `int 6`, at kRip.
    kBadAccess,           // Physical memory that is not there, or a translation that was refused.
  };

  explicit Engine(int bits);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  int bits() const { return bits_; }

  // Runs from a linear address. In 16-bit mode, set CS first.
  Stop Run(uint64_t address);
  // From a block or instruction hook, this stops before that block or instruction runs.
  void RequestStop();

  // A register that a 16- or 32-bit engine lacks reads as zero.
  uint64_t Get(Register name);
  void Set(Register name, uint64_t value);
  DescriptorTable Get(TableRegister name);
  void Set(TableRegister name, const DescriptorTable& table);
  uint64_t GetMsr(uint32_t number);
  void SetMsr(uint32_t number, uint64_t value);
  std::array<uint8_t, 16> GetXmm(int number);
  void SetXmm(int number, const std::array<uint8_t, 16>& value);
  std::array<uint8_t, 10> GetX87(int physical_number);
  void SetX87(int physical_number, const std::array<uint8_t, 10>& value);

  Context Save();
  void Save(Context& context);
  void Restore(const Context& context);
  // For what no register shows, such as an exception's error code. The layout is Unicorn's own.
  std::span<uint8_t> Bytes(const Context& context);

  // Physical memory, in whole pages. The caller owns `memory` and reads and writes it directly;
  // code that it so rewrites runs as it was until it is forgotten.
  void Map(uint64_t address, std::span<uint8_t> memory, uint8_t rights = kAnyAccess);
  void MapDevice(uint64_t address, uint64_t size,
                 std::function<uint64_t(uint64_t offset, int size)> read,
                 std::function<void(uint64_t offset, int size, uint64_t value)> write);
  void Unmap(uint64_t address, uint64_t size);

  void ForgetCode();
  // The range is linear, executable now, and contiguous in physical memory.
  void ForgetCode(uint64_t address, uint64_t size);
  void ForgetAddressTranslations();

  // Hooks last as long as the engine, and must be set before it first runs. The first two are hot,
  // so they call `(owner->*Method)(linear_address, size)` directly.
  template <auto Method, typename Owner>
  void OnBlock(Owner* owner) {
    AddCodeHook(false, &Call<Method, Owner>, owner);
  }
  template <auto Method, typename Owner>
  void OnInstruction(Owner* owner) {
    AddCodeHook(true, &Call<Method, Owner>, owner);
  }
  // May be added at any time, but code that is already translated does not call it.
  template <auto Method, typename Owner>
  void OnInstructionAt(Owner* owner, uint64_t address) {
    AddCodeHookAt(address, &Call<Method, Owner>, owner);
  }
  // A block was translated and is about to run. Silent until some block has ended in a jump.
  void OnTranslated(std::function<void(uint64_t address, uint32_t size)> hook);
  // Exceptions but #UD, with kRip at the fault; and `int n`, with kRip after it.
  void OnInterrupt(std::function<void(int vector)> hook);
  // `syscall` does nothing but call this, and then adds its own length to kRip.
  void OnSyscall(std::function<void()> hook);
  // Stands in for `cpuid`.
  void OnCpuid(std::function<void()> hook);
  void OnPortIn(std::function<uint32_t(uint16_t port, int size)> hook);
  void OnPortOut(std::function<void(uint16_t port, int size, uint32_t value)> hook);
  // Stands in for the guest's page tables. Stores are fast only to pages without kExecute.
  void OnTranslate(std::function<std::optional<Translation>(uint64_t page, Access access)> hook);

 private:
  struct Hooks;
  using CodeHook = void (*)(uc_struct*, uint64_t, uint32_t, void*);

  template <auto Method, typename Owner>
  static void Call(uc_struct* /*engine*/, uint64_t address, uint32_t size, void* owner) {
    (static_cast<Owner*>(owner)->*Method)(address, size);
  }
  void AddCodeHook(bool each_instruction, CodeHook hook, void* owner);
  void AddCodeHookAt(uint64_t address, CodeHook hook, void* owner);
  int Id(Register name) const;

  int bits_;
  uc_struct* engine_ = nullptr;
  std::unique_ptr<Hooks> hooks_;
};

}  // namespace assay::oracle
