#include "oracle/unicorn/engine.h"

#include <unicorn/unicorn.h>

#include <list>
#include <stdexcept>

namespace assay::oracle {
namespace {

// Discarded translations stay in the buffer until it is full, so this bounds an engine's memory.
constexpr uint32_t kTranslationBufferSize = 8 << 20;

static_assert(int{kRead} == UC_PROT_READ && int{kWrite} == UC_PROT_WRITE &&
              int{kExecute} == UC_PROT_EXEC);

// In the order of Register.
// clang-format off
constexpr std::array kRegisterIds = {
    UC_X86_REG_RAX, UC_X86_REG_RCX, UC_X86_REG_RDX, UC_X86_REG_RBX,
    UC_X86_REG_RSP, UC_X86_REG_RBP, UC_X86_REG_RSI, UC_X86_REG_RDI,
    UC_X86_REG_R8, UC_X86_REG_R9, UC_X86_REG_R10, UC_X86_REG_R11,
    UC_X86_REG_R12, UC_X86_REG_R13, UC_X86_REG_R14, UC_X86_REG_R15,
    UC_X86_REG_ES, UC_X86_REG_CS, UC_X86_REG_SS, UC_X86_REG_DS, UC_X86_REG_FS, UC_X86_REG_GS,
    UC_X86_REG_RIP, UC_X86_REG_EFLAGS, UC_X86_REG_FS_BASE, UC_X86_REG_GS_BASE,
    UC_X86_REG_CR0, UC_X86_REG_CR2, UC_X86_REG_CR3, UC_X86_REG_CR4, UC_X86_REG_DR0,
    UC_X86_REG_MXCSR, UC_X86_REG_FPCW, UC_X86_REG_FPSW, UC_X86_REG_FPTAG};
constexpr std::array kNarrowRegisterIds = {
    UC_X86_REG_EAX, UC_X86_REG_ECX, UC_X86_REG_EDX, UC_X86_REG_EBX,
    UC_X86_REG_ESP, UC_X86_REG_EBP, UC_X86_REG_ESI, UC_X86_REG_EDI};
// clang-format on
constexpr std::array kTableIds = {UC_X86_REG_GDTR, UC_X86_REG_IDTR, UC_X86_REG_LDTR, UC_X86_REG_TR};

void Must(uc_err error) {
  if (error != UC_ERR_OK) throw std::logic_error(std::string("Unicorn: ") + uc_strerror(error));
}

template <typename Value>
Value ReadRegister(uc_engine* engine, int id, Value value = {}) {
  Must(uc_reg_read(engine, id, &value));
  return value;
}

Access AccessOf(uc_mem_type type) {
  if (type == UC_MEM_WRITE) return kWrite;
  return type == UC_MEM_FETCH ? kExecute : kRead;
}

// `instruction` matters to UC_HOOK_INSN alone.
template <typename Callback>
void AddHook(uc_engine* engine, int type, Callback* callback, void* data, int instruction = 0) {
  uc_hook handle = 0;
  // A range that ends before it begins means every address.
  Must(uc_hook_add(engine, &handle, type, reinterpret_cast<void*>(callback), data, 1, 0,
                   instruction));
}

// The function object that Unicorn hands back as a hook's data.
template <typename Function>
Function& Hook(void* data) {
  return *static_cast<Function*>(data);
}

}  // namespace

// Owns the function objects whose addresses Unicorn holds.
struct Engine::Hooks {
  template <typename Function>
  Function* Keep(Function function) {
    auto kept = std::make_shared<Function>(std::move(function));
    functions.push_back(kept);
    return kept.get();
  }

  std::list<std::shared_ptr<void>> functions;
};

Engine::Engine(int bits) : bits_(bits), hooks_(std::make_unique<Hooks>()) {
  const uc_mode mode = bits == 64 ? UC_MODE_64 : bits == 32 ? UC_MODE_32 : UC_MODE_16;
  Must(uc_open(UC_ARCH_X86, mode, &engine_));
  // The default model lacks SSSE3 and all that came later.
  Must(uc_ctl_set_cpu_model(engine_, UC_CPU_X86_EPYC));
  Must(uc_ctl_set_tcg_buffer_size(engine_, kTranslationBufferSize));
  // With an empty list of exits, no address is special.
  Must(uc_ctl_exits_enable(engine_));
  // Without one early flush, Unicorn 2.1.2 can crash when the buffer first fills.
  ForgetCode();
}

Engine::~Engine() {
  // uc_close alone leaks the bitmaps of pages that hold code and were written to.
  uc_ctl_flush_tb(engine_);
  uc_close(engine_);
}

Engine::Stop Engine::Run(uint64_t address) {
  const uc_err error = uc_emu_start(engine_, address, 0, 0, 0);
  if (error == UC_ERR_OK) return Stop::kAskedOrHalted;
  return error == UC_ERR_INSN_INVALID ? Stop::kInvalidInstruction : Stop::kBadAccess;
}

void Engine::RequestStop() { Must(uc_emu_stop(engine_)); }

int Engine::Id(Register name) const {
  const auto index = static_cast<size_t>(name);
  if (bits_ == 64) return kRegisterIds[index];
  if (name <= Register::kRdi) return kNarrowRegisterIds[index];
  if (name <= Register::kR15 || name == Register::kFsBase || name == Register::kGsBase) {
    return UC_X86_REG_INVALID;
  }
  return name == Register::kRip ? UC_X86_REG_EIP : kRegisterIds[index];
}

// Unicorn reads and writes only as many low bytes of a value as the register has.
uint64_t Engine::Get(Register name) {
  const int id = Id(name);
  return id == UC_X86_REG_INVALID ? 0 : ReadRegister<uint64_t>(engine_, id);
}

void Engine::Set(Register name, uint64_t value) { Must(uc_reg_write(engine_, Id(name), &value)); }

DescriptorTable Engine::Get(TableRegister name) {
  const auto table = ReadRegister<uc_x86_mmr>(engine_, kTableIds[static_cast<size_t>(name)]);
  return {table.base, table.limit, table.selector, table.flags};
}

void Engine::Set(TableRegister name, const DescriptorTable& table) {
  const uc_x86_mmr value{table.selector, table.base, table.limit, table.flags};
  Must(uc_reg_write(engine_, kTableIds[static_cast<size_t>(name)], &value));
}

uint64_t Engine::GetMsr(uint32_t number) {
  return ReadRegister(engine_, UC_X86_REG_MSR, uc_x86_msr{number, 0}).value;
}

void Engine::SetMsr(uint32_t number, uint64_t value) {
  const uc_x86_msr msr{number, value};
  Must(uc_reg_write(engine_, UC_X86_REG_MSR, &msr));
}

std::array<uint8_t, 16> Engine::GetXmm(int number) {
  if (bits_ != 64 && number >= 8) return {};
  return ReadRegister<std::array<uint8_t, 16>>(engine_, UC_X86_REG_XMM0 + number);
}

void Engine::SetXmm(int number, const std::array<uint8_t, 16>& value) {
  Must(uc_reg_write(engine_, UC_X86_REG_XMM0 + number, value.data()));
}

std::array<uint8_t, 10> Engine::GetX87(int physical_number) {
  return ReadRegister<std::array<uint8_t, 10>>(engine_, UC_X86_REG_FP0 + physical_number);
}

void Engine::SetX87(int physical_number, const std::array<uint8_t, 10>& value) {
  Must(uc_reg_write(engine_, UC_X86_REG_FP0 + physical_number, value.data()));
}

Engine::Context Engine::Save() {
  uc_context* allocated = nullptr;
  Must(uc_context_alloc(engine_, &allocated));
  Context context(allocated, [](uc_context* unused) { uc_context_free(unused); });
  Save(context);
  return context;
}

void Engine::Save(Context& context) { Must(uc_context_save(engine_, context.get())); }

void Engine::Restore(const Context& context) { Must(uc_context_restore(engine_, context.get())); }

std::span<uint8_t> Engine::Bytes(const Context& context) {
  return {reinterpret_cast<uint8_t*>(context.get()), uc_context_size(engine_)};
}

void Engine::Map(uint64_t address, std::span<uint8_t> memory, uint8_t rights) {
  Must(uc_mem_map_ptr(engine_, address, memory.size(), rights, memory.data()));
}

void Engine::MapDevice(uint64_t address, uint64_t size, std::function<uint64_t(uint64_t, int)> read,
                       std::function<void(uint64_t, int, uint64_t)> write) {
  const auto on_read = [](uc_engine*, uint64_t offset, unsigned width, void* data) {
    return Hook<decltype(read)>(data)(offset, static_cast<int>(width));
  };
  const auto on_write = [](uc_engine*, uint64_t offset, unsigned width, uint64_t value,
                           void* data) {
    Hook<decltype(write)>(data)(offset, static_cast<int>(width), value);
  };
  Must(uc_mmio_map(engine_, address, size, on_read, hooks_->Keep(std::move(read)), on_write,
                   hooks_->Keep(std::move(write))));
}

void Engine::Unmap(uint64_t address, uint64_t size) { Must(uc_mem_unmap(engine_, address, size)); }

void Engine::ForgetCode() { Must(uc_ctl_flush_tb(engine_)); }

void Engine::ForgetCode(uint64_t address, uint64_t size) {
  Must(uc_ctl_remove_cache(engine_, address, address + size));
}

void Engine::ForgetAddressTranslations() { Must(uc_ctl_flush_tlb(engine_)); }

void Engine::AddCodeHook(bool each_instruction, CodeHook hook, void* owner) {
  AddHook(engine_, each_instruction ? UC_HOOK_CODE : UC_HOOK_BLOCK, hook, owner);
}

void Engine::AddCodeHookAt(uint64_t address, CodeHook hook, void* owner) {
  uc_hook handle = 0;
  Must(uc_hook_add(engine_, &handle, UC_HOOK_CODE, reinterpret_cast<void*>(hook), owner, address,
                   address));
}

void Engine::OnTranslated(std::function<void(uint64_t, uint32_t)> hook) {
  const auto call = [](uc_engine*, uc_tb* block, uc_tb* /*previous*/, void* data) {
    Hook<decltype(hook)>(data)(block->pc, block->size);
  };
  AddHook(engine_, UC_HOOK_EDGE_GENERATED, +call, hooks_->Keep(std::move(hook)));
}

void Engine::OnInterrupt(std::function<void(int)> hook) {
  const auto call = [](uc_engine*, uint32_t vector, void* data) {
    Hook<decltype(hook)>(data)(static_cast<int>(vector));
  };
  AddHook(engine_, UC_HOOK_INTR, +call, hooks_->Keep(std::move(hook)));
}

void Engine::OnSyscall(std::function<void()> hook) {
  const auto call = [](uc_engine*, void* data) { Hook<decltype(hook)>(data)(); };
  AddHook(engine_, UC_HOOK_INSN, +call, hooks_->Keep(std::move(hook)), UC_X86_INS_SYSCALL);
}

void Engine::OnCpuid(std::function<void()> hook) {
  const auto call = [](uc_engine*, void* data) {
    Hook<decltype(hook)>(data)();
    return 1;
  };
  AddHook(engine_, UC_HOOK_INSN, +call, hooks_->Keep(std::move(hook)), UC_X86_INS_CPUID);
}

void Engine::OnPortIn(std::function<uint32_t(uint16_t, int)> hook) {
  const auto call = [](uc_engine*, uint32_t port, int size, void* data) {
    return Hook<decltype(hook)>(data)(port, size);
  };
  AddHook(engine_, UC_HOOK_INSN, +call, hooks_->Keep(std::move(hook)), UC_X86_INS_IN);
}

void Engine::OnPortOut(std::function<void(uint16_t, int, uint32_t)> hook) {
  const auto call = [](uc_engine*, uint32_t port, int size, uint32_t value, void* data) {
    Hook<decltype(hook)>(data)(port, size, value);
  };
  AddHook(engine_, UC_HOOK_INSN, +call, hooks_->Keep(std::move(hook)), UC_X86_INS_OUT);
}

void Engine::OnTranslate(std::function<std::optional<Translation>(uint64_t, Access)> hook) {
  const auto call = [](uc_engine*, uint64_t page, uc_mem_type type, uc_tlb_entry* entry,
                       void* data) {
    const std::optional<Translation> found = Hook<decltype(hook)>(data)(page, AccessOf(type));
    if (found) *entry = {found->physical_address, static_cast<uc_prot>(found->rights)};
    return found.has_value();
  };
  Must(uc_ctl_tlb_mode(engine_, UC_TLB_VIRTUAL));
  AddHook(engine_, UC_HOOK_TLB_FILL, +call, hooks_->Keep(std::move(hook)));
}

}  // namespace assay::oracle
