#include "oracle/pc/extensions/host_processor.h"

#include <cpuid.h>
#include <sys/mman.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "oracle/unicorn/pages.h"

namespace assay::oracle::pc {
namespace {

static_assert(sizeof(FloatingState) == 512);

// Where `cpuid` tells of an extension. Zero bits stand for what every x86-64 processor has.
struct Extension {
  uint32_t leaf;
  uint32_t ebx;
  uint32_t ecx;
  std::vector<ZydisMnemonic> mnemonics;
};

// None of these can fault, with an aligned operand and floating-point exceptions masked.
// clang-format off
const Extension kDataInstructions[] = {
    {1, 0, 0, {
        ZYDIS_MNEMONIC_NEG, ZYDIS_MNEMONIC_BSF, ZYDIS_MNEMONIC_BSR, ZYDIS_MNEMONIC_RCPPS,
        ZYDIS_MNEMONIC_RCPSS, ZYDIS_MNEMONIC_RSQRTPS, ZYDIS_MNEMONIC_RSQRTSS, ZYDIS_MNEMONIC_FSIN,
        ZYDIS_MNEMONIC_FCOS, ZYDIS_MNEMONIC_FSINCOS, ZYDIS_MNEMONIC_FPTAN, ZYDIS_MNEMONIC_FPATAN,
        ZYDIS_MNEMONIC_F2XM1, ZYDIS_MNEMONIC_FYL2X, ZYDIS_MNEMONIC_FYL2XP1, ZYDIS_MNEMONIC_FPREM,
        ZYDIS_MNEMONIC_FPREM1, ZYDIS_MNEMONIC_CMPPS, ZYDIS_MNEMONIC_CMPPD, ZYDIS_MNEMONIC_CMPSS,
        ZYDIS_MNEMONIC_CMPSD}},
    {1, 0, bit_SSSE3, {
        ZYDIS_MNEMONIC_PHADDW, ZYDIS_MNEMONIC_PHADDD, ZYDIS_MNEMONIC_PHADDSW, ZYDIS_MNEMONIC_PHSUBW,
        ZYDIS_MNEMONIC_PHSUBD, ZYDIS_MNEMONIC_PHSUBSW}},
    {1, 0, bit_SSE4_1, {ZYDIS_MNEMONIC_DPPS, ZYDIS_MNEMONIC_DPPD}},
    {1, 0, bit_SSE4_2, {
        ZYDIS_MNEMONIC_CRC32, ZYDIS_MNEMONIC_PCMPISTRI, ZYDIS_MNEMONIC_PCMPISTRM,
        ZYDIS_MNEMONIC_PCMPESTRI, ZYDIS_MNEMONIC_PCMPESTRM}},
    {1, 0, bit_POPCNT, {ZYDIS_MNEMONIC_POPCNT}},
    {1, 0, bit_MOVBE, {ZYDIS_MNEMONIC_MOVBE}},
    {0x8000'0001, 0, bit_LZCNT, {ZYDIS_MNEMONIC_LZCNT}},
    {7, bit_ADX, 0, {ZYDIS_MNEMONIC_ADCX, ZYDIS_MNEMONIC_ADOX}},
    {7, bit_BMI, 0, {
        ZYDIS_MNEMONIC_TZCNT, ZYDIS_MNEMONIC_ANDN, ZYDIS_MNEMONIC_BEXTR, ZYDIS_MNEMONIC_BLSI,
        ZYDIS_MNEMONIC_BLSMSK, ZYDIS_MNEMONIC_BLSR}},
    {7, bit_BMI2, 0, {
        ZYDIS_MNEMONIC_BZHI, ZYDIS_MNEMONIC_MULX, ZYDIS_MNEMONIC_PDEP, ZYDIS_MNEMONIC_PEXT,
        ZYDIS_MNEMONIC_RORX, ZYDIS_MNEMONIC_SARX, ZYDIS_MNEMONIC_SHLX, ZYDIS_MNEMONIC_SHRX}},
    {7, bit_SHA, 0, {
        ZYDIS_MNEMONIC_SHA1MSG1, ZYDIS_MNEMONIC_SHA1MSG2, ZYDIS_MNEMONIC_SHA1NEXTE,
        ZYDIS_MNEMONIC_SHA1RNDS4, ZYDIS_MNEMONIC_SHA256MSG1, ZYDIS_MNEMONIC_SHA256MSG2,
        ZYDIS_MNEMONIC_SHA256RNDS2}},
};
// clang-format on

constexpr uint64_t kPassedFlags = 0x8d5;
constexpr uint16_t kSixExceptions = 0x3f;
constexpr uint16_t kX87Pending = 0x8080;
constexpr int kMxcsrMaskShift = 7;

// For each listed mnemonic, whether the host has it.
const std::map<ZydisMnemonic, bool>& HostRepertoire() {
  static const auto kRepertoire = [] {
    std::map<ZydisMnemonic, bool> repertoire;
    for (const Extension& extension : kDataInstructions) {
      std::array<uint32_t, 4> said{};
      __get_cpuid_count(extension.leaf, 0, said.data(), &said[1], &said[2], &said[3]);
      const bool present = (extension.ebx & ~said[1]) == 0 && (extension.ecx & ~said[2]) == 0;
      for (const ZydisMnemonic mnemonic : extension.mnemonics) repertoire[mnemonic] = present;
    }
    return repertoire;
  }();
  return kRepertoire;
}

// A general register that is operand N becomes r8 + N, and memory lies at rdi.
ZydisEncoderOperand HostOperand(const ZydisDecodedOperand& operand) {
  ZydisEncoderOperand host{};
  host.type = operand.type;
  if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
    host.mem.base = ZYDIS_REGISTER_RDI;
    host.mem.size = operand.size / 8;
  } else if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
    host.imm.u = operand.imm.value.u;
  } else if (!IsGeneralRegister(operand)) {
    host.reg.value = operand.reg.value;
  } else {
    const ZydisRegister eighth = operand.size == 8    ? ZYDIS_REGISTER_R8B
                                 : operand.size == 16 ? ZYDIS_REGISTER_R8W
                                 : operand.size == 32 ? ZYDIS_REGISTER_R8D
                                                      : ZYDIS_REGISTER_R8;
    host.reg.value = static_cast<ZydisRegister>(eighth + operand.id);
  }
  return host;
}

// The instruction and `ret`.
std::string EncodeForHost(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  ZydisEncoderRequest request{};
  request.machine_mode = ZYDIS_MACHINE_MODE_LONG_64;
  request.mnemonic = info.mnemonic;
  // Only this tells the lengths of pcmpestri that are 64 bits wide.
  if (info.operand_width == 64) request.operand_size_hint = ZYDIS_OPERAND_SIZE_HINT_64;
  for (const auto& operand : instruction.Operands().first(info.operand_count_visible)) {
    request.operands[request.operand_count++] = HostOperand(operand);
  }
  std::array<char, kLongestInstruction> bytes{};
  ZyanUSize length = bytes.size();
  if (ZYAN_FAILED(ZydisEncoderEncodeInstruction(&request, bytes.data(), &length))) {
    throw std::logic_error(std::string("Zydis cannot encode ") +
                           ZydisMnemonicGetString(info.mnemonic));
  }
  return std::string(bytes.data(), length) + '\xc3';
}

// Executable memory for such functions. They are kept, since a change of rights costs more than all
// the rest.
class CodePage {
 public:
  // Valid until the next call.
  const uint8_t* Place(const std::string& function) {
    if (const auto known = places_.find(function); known != places_.end()) return known->second;
    if ((places_.size() + 1) * kSlotBytes > page_.bytes().size()) places_.clear();
    uint8_t* place = &page_.bytes()[places_.size() * kSlotBytes];
    Protect(PROT_READ | PROT_WRITE);
    std::ranges::copy(function, place);
    Protect(PROT_READ | PROT_EXEC);
    return places_[function] = place;
  }

 private:
  static constexpr size_t kSlotBytes = kLongestInstruction + 1;

  void Protect(int rights) {
    if (mprotect(page_.bytes().data(), page_.bytes().size(), rights) != 0) {
      throw std::system_error(errno, std::generic_category(), "mprotect");
    }
  }

  Pages page_{4096};
  std::map<std::string, const uint8_t*> places_;
};

// Puts back every register of the host's that it does not name as changed.
void CallOnHost(const uint8_t* code, Workspace& workspace) {
  FloatingState own;
  workspace.flags &= kPassedFlags;
  asm volatile(R"(
      lea -128(%%rsp), %%rsp  # Past the red zone.
      fxsave64 (%[own])
      fxrstor64 (%[guest])
      mov (%[general]), %%r8
      mov 8(%[general]), %%r9
      mov 16(%[general]), %%r10
      push %[flags]
      popfq
      call *%[code]
      pushfq
      pop %[flags]
      mov %%r8, (%[general])
      mov %%r9, 8(%[general])
      mov %%r10, 16(%[general])
      fxsave64 (%[guest])
      fxrstor64 (%[own])
      lea 128(%%rsp), %%rsp)"
               : "+&a"(workspace.rax), "+&c"(workspace.rcx),
                 "+&d"(workspace.rdx), [flags] "+&r"(workspace.flags)
               : "D"(workspace.memory.data()), [own] "r"(&own), [guest] "r"(&workspace.floating),
                 [general] "r"(workspace.general.data()), [code] "r"(code)
               : "r8", "r9", "r10", "cc", "memory");
  workspace.flags &= kPassedFlags;
}

}  // namespace

bool IsDataInstruction(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  // Xeon Phi and a string instruction have some of these names too, and the forms on MMX would
  // change the x87's state.
  const ZydisISAExt extension = info.meta.isa_ext;
  return HostRepertoire().contains(info.mnemonic) && extension != ZYDIS_ISA_EXT_KNC &&
         extension != ZYDIS_ISA_EXT_KNCV && info.meta.category != ZYDIS_CATEGORY_STRINGOP &&
         info.meta.isa_set != ZYDIS_ISA_SET_SSSE3MMX;
}

bool IsGeneralRegister(const ZydisDecodedOperand& operand) {
  if (operand.type != ZYDIS_OPERAND_TYPE_REGISTER) return false;
  const ZydisRegisterClass kind = ZydisRegisterGetClass(operand.reg.value);
  return kind >= ZYDIS_REGCLASS_GPR8 && kind <= ZYDIS_REGCLASS_GPR64;
}

HostResult RunOnHost(const Decoded& instruction, Workspace& workspace) {
  if (!IsDataInstruction(instruction)) throw std::logic_error("not a data instruction");
  if (!HostRepertoire().at(instruction.Info().mnemonic)) return HostResult::kHostLacksIt;

  // With every exception masked and none on record, nothing traps, and the new ones stand out.
  FloatingState& floating = workspace.floating;
  const uint16_t control = floating.control;
  const uint16_t recorded = floating.status & (kSixExceptions | kX87Pending);
  const uint32_t mxcsr = floating.mxcsr;
  floating.control |= kSixExceptions;
  floating.status ^= recorded;
  floating.mxcsr = (mxcsr & 0xffc0) | kSixExceptions << kMxcsrMaskShift;

  thread_local CodePage page;
  CallOnHost(page.Place(EncodeForHost(instruction)), workspace);

  const uint32_t unmasked =
      (floating.status & ~control) | (floating.mxcsr & ~(mxcsr >> kMxcsrMaskShift));
  floating.control = control;
  floating.status |= recorded;
  floating.mxcsr = mxcsr | (floating.mxcsr & kSixExceptions);
  return (unmasked & kSixExceptions) == 0 ? HostResult::kDone : HostResult::kUnmaskedException;
}

}  // namespace assay::oracle::pc
