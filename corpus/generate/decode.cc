// Finds the instruction forms by showing Zydis every opcode under every prefix that can choose one.
#include <Zydis/Zydis.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <ranges>
#include <span>

#include "corpus/generate/form.h"

namespace assay::corpus::generate {
namespace {

// Zydis's "ISA extensions".
constexpr std::string_view kCoveredFamilies =
    "base|longmode|x87|mmx|sse|sse2|sse3|ssse3|sse4|aes|pclmulqdq|sha|bmi1|bmi2|lzcnt|movbe|"
    "adox_adcx|avx|avxaes|avx2|avx2gather|fma|f16c|pause|clfsh|clflushopt|clwb|xsave*|rdrand|"
    "rdseed|rdtscp|rdwrfsgs|monitor|invpcid|smap|amd3dnow_prefetch|vaes|vpclmulqdq|fma4|vtx|vmfunc|"
    "svm|smx|"
    "cet|rtm|pku|rdpid|serialize|cldemote|monitorx|clzero";

using Bytes = std::vector<uint8_t>;
using Instruction = ZydisDecodedInstruction;

// What may come before an opcode.
std::vector<Bytes> Leads(int mode) {
  std::vector<Bytes> leads;
  for (const Bytes& prefixes :
       {Bytes{}, {0x66}, {0xf2}, {0xf3}, {0x66, 0xf2}, {0x66, 0xf3}, {0x67}}) {
    for (int wide = 0; wide <= (mode == 64 ? 1 : 0); ++wide) {
      for (const Bytes& escape : {Bytes{}, {0x0f}, {0x0f, 0x38}, {0x0f, 0x3a}}) {
        Bytes& lead = leads.emplace_back(prefixes);
        if (wide == 1) lead.push_back(0x48);
        for (const uint8_t byte : escape) lead.push_back(byte);
      }
    }
  }
  // Real mode has no VEX. R, X, B and vvvv are inverted; W, L and pp take every value.
  for (int map = 1; map <= 3 && mode != 16; ++map) {
    for (int choice = 0; choice < 16; ++choice) {
      leads.push_back({0xc4, static_cast<uint8_t>(0xe0 | map),
                       static_cast<uint8_t>((choice & 8) << 4 | 0x78 | (choice & 7))});
    }
  }
  return leads;
}

// Every value of the reg field, with memory and with a register. Some opcodes read r/m too.
Bytes ModRmBytes(bool whole_byte) {
  Bytes bytes;
  for (int reg = 0; reg < 8; ++reg) bytes.push_back(reg << 3 | 0x04);
  for (int byte = 0xc0; byte <= 0xff; byte += whole_byte ? 1 : 8) bytes.push_back(byte);
  return bytes;
}

int GeneralNumber(ZydisRegister name) {
  const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
  return ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64 ? ZydisRegisterGetId(whole) : -1;
}

int RegisterBits(ZydisRegister name) {
  return ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name);
}

Operand RegisterOperand(const ZydisDecodedOperand& operand) {
  const ZydisRegister name = operand.reg.value;
  const ZydisRegisterClass group = ZydisRegisterGetClass(name);
  const int bits = RegisterBits(name);
  if (operand.visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT) {
    if (GeneralNumber(name) >= 0) return {Operand::kGeneral, bits, fmt::format("r{}", bits)};
    if (group == ZYDIS_REGCLASS_X87) return {Operand::kX87, bits, "sti"};
    if (group == ZYDIS_REGCLASS_MMX) return {Operand::kMmx, bits, "mm"};
    if (group == ZYDIS_REGCLASS_XMM) return {Operand::kVector, bits, "xmm"};
    if (group == ZYDIS_REGCLASS_YMM) return {Operand::kVector, bits, "ymm"};
  }
  return {Operand::kFixed, bits, name == ZYDIS_REGISTER_ST0 ? "st" : ZydisRegisterGetString(name)};
}

Operand VisibleOperand(const Instruction& instruction, const ZydisDecodedOperand& operand) {
  const int bits = operand.size;
  switch (operand.type) {
    case ZYDIS_OPERAND_TYPE_REGISTER:
      return RegisterOperand(operand);
    case ZYDIS_OPERAND_TYPE_POINTER:
      return {Operand::kFarPointer, bits, "far"};
    case ZYDIS_OPERAND_TYPE_IMMEDIATE:
      if (operand.imm.is_relative) return {Operand::kRelative, bits, "rel"};
      if (operand.visibility != ZYDIS_OPERAND_VISIBILITY_EXPLICIT) return {Operand::kFixed, 8, "1"};
      return {Operand::kImmediate, bits, fmt::format("i{}", bits),
              operand.imm.is_signed && bits < instruction.operand_width};
    default:
      break;
  }
  if (operand.mem.type == ZYDIS_MEMOP_TYPE_AGEN) return {Operand::kMemory, 0, "m"};
  if (operand.mem.type == ZYDIS_MEMOP_TYPE_VSIB) {
    const int index_bits = RegisterBits(operand.mem.index);
    return {Operand::kMemory, 0, fmt::format("vm{}", index_bits), false, index_bits};
  }
  if ((instruction.attributes & ZYDIS_ATTRIB_HAS_MODRM) == 0) {
    return {Operand::kOffset, bits, fmt::format("o{}", bits)};
  }
  return {Operand::kMemory, bits, fmt::format("m{}", bits)};
}

// What any operand, hidden ones too, says of the state that the form needs.
void NoteState(const ZydisDecodedOperand& operand, Form& form) {
  form.floating |= operand.element_type == ZYDIS_ELEMENT_TYPE_FLOAT32 ||
                   operand.element_type == ZYDIS_ELEMENT_TYPE_FLOAT64;
  const bool memory = operand.type == ZYDIS_OPERAND_TYPE_MEMORY;
  if (!memory && operand.type != ZYDIS_OPERAND_TYPE_REGISTER) return;
  const ZydisRegister name = memory ? operand.mem.base : operand.reg.value;
  const ZydisRegisterClass group = ZydisRegisterGetClass(name);
  if (group == ZYDIS_REGCLASS_MMX) form.units |= kMmxUnit;
  if (group == ZYDIS_REGCLASS_XMM) form.units |= kXmmUnit;
  const int number = GeneralNumber(name);
  if (number < 0 || operand.visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT) return;
  form.implicit |= Only(number);
  form.uses_stack |= number == kSp;
}

uint32_t DefinedFlags(const Instruction& instruction) {
  // C1 is left out: beside its results it tells how the last one was rounded.
  const uint32_t conditions = instruction.fpu_flags->modified;
  const uint32_t status = ((conditions & ZYDIS_FPUFLAG_C0) != 0 ? 0x0100 : 0) |
                          ((conditions & ZYDIS_FPUFLAG_C2) != 0 ? 0x0400 : 0) |
                          ((conditions & ZYDIS_FPUFLAG_C3) != 0 ? 0x4000 : 0);
  return (kUsualFlags & ~instruction.cpu_flags->undefined) | status << 16;
}

std::string Family(ZydisISAExt extension) {
  std::string family = ZydisISAExtGetString(extension);
  for (char& letter : family) letter = static_cast<char>(std::tolower(letter));
  return family;
}

Form Describe(int mode, const Instruction& instruction,
              std::span<const ZydisDecodedOperand> operands) {
  Form form;
  form.mode = mode;
  form.name = ZydisMnemonicGetString(instruction.mnemonic);
  if (instruction.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR) form.name += "f";
  form.family = Family(instruction.meta.isa_ext);
  form.operand_bits = instruction.operand_width;
  form.lockable = (instruction.attributes & ZYDIS_ATTRIB_ACCEPTS_LOCK) != 0;
  form.privileged = (instruction.attributes & ZYDIS_ATTRIB_IS_PRIVILEGED) != 0;
  form.defined_flags = DefinedFlags(instruction);
  const ZydisInstructionCategory category = instruction.meta.category;
  form.string = category == ZYDIS_CATEGORY_STRINGOP || category == ZYDIS_CATEGORY_IOSTRINGOP ||
                form.name == "xlat";
  form.transfers = category == ZYDIS_CATEGORY_CALL || category == ZYDIS_CATEGORY_RET ||
                   category == ZYDIS_CATEGORY_COND_BR || category == ZYDIS_CATEGORY_UNCOND_BR;
  std::vector<std::string> notation;
  for (const ZydisDecodedOperand& operand : operands) {
    NoteState(operand, form);
    if (operand.id >= instruction.operand_count_visible) continue;
    notation.push_back(form.operands.emplace_back(VisibleOperand(instruction, operand)).text);
  }
  if (Matches(form.family, "avx*|fma*|f16c|vaes|vpclmulqdq")) {
    form.units = kYmmUnit;
  }
  if (Matches(form.name, "f*|xsave*|xrstor*|emms")) form.units = kX87Unit;
  if (form.family.starts_with("sse") && Matches(form.name, "cvt*|*mxcsr")) form.units |= kXmmUnit;
  form.floating |= form.units == kX87Unit;

  // An operand-size prefix makes another form only where it changes something.
  const bool sized = form.uses_stack || Matches(form.name, "jmpf|[ls][gi]dt|sysret|sysexit");
  form.signature =
      fmt::format("{}{} {}", form.name, sized ? fmt::format(".{}", form.operand_bits) : "",
                  fmt::join(notation, ","));
  return form;
}

class Sweep {
 public:
  explicit Sweep(int mode) : mode_(mode) {
    ZydisDecoderInit(&decoder_,
                     mode == 64   ? ZYDIS_MACHINE_MODE_LONG_64
                     : mode == 32 ? ZYDIS_MACHINE_MODE_LEGACY_32
                                  : ZYDIS_MACHINE_MODE_LEGACY_16,
                     mode == 64   ? ZYDIS_STACK_WIDTH_64
                     : mode == 32 ? ZYDIS_STACK_WIDTH_32
                                  : ZYDIS_STACK_WIDTH_16);
    // Only AMD's processors have near branches of 16 bits in 64-bit mode.
    ZydisDecoderEnableMode(&decoder_, ZYDIS_DECODER_MODE_AMD_BRANCHES, ZYAN_TRUE);
    ZydisDecoderEnableMode(&decoder_, ZYDIS_DECODER_MODE_WBNOINVD, ZYAN_TRUE);
    for (int extension = 0; extension <= ZYDIS_ISA_EXT_MAX_VALUE; ++extension) {
      covered_[extension] = Matches(Family(static_cast<ZydisISAExt>(extension)), kCoveredFamilies);
    }
  }

  void Visit(const Bytes& lead, uint8_t opcode) {
    std::array<uint8_t, ZYDIS_MAX_INSTRUCTION_LENGTH> bytes{};
    bytes.fill(0x11);  // As a SIB byte, two different registers.
    std::ranges::copy(lead, bytes.begin());
    bytes[lead.size()] = opcode;
    const bool whole_byte = (opcode & 0xf8) == 0xd8 || opcode == 0x01 || opcode == 0x1e;
    ZydisMnemonic previous = ZYDIS_MNEMONIC_INVALID;
    for (const uint8_t modrm : ModRmBytes(whole_byte)) {
      bytes[lead.size() + 1] = modrm;
      if (modrm == 0xc0) previous = ZYDIS_MNEMONIC_INVALID;
      ZydisDecoderContext context;
      Instruction instruction;
      if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder_, &context, bytes.data(), bytes.size(),
                                                    &instruction))) {
        continue;
      }
      // Under one mnemonic the reg field tells forms apart only for special registers and far
      // jumps.
      const bool repeated = instruction.mnemonic == previous && previous != ZYDIS_MNEMONIC_MOV &&
                            instruction.meta.branch_type != ZYDIS_BRANCH_TYPE_FAR;
      previous = instruction.mnemonic;
      if (!repeated && IsWanted(instruction, lead.size())) Add(context, instruction);
      if ((instruction.attributes & ZYDIS_ATTRIB_HAS_MODRM) == 0) return;
    }
  }

  std::vector<Form> Forms() && {
    std::vector<Form> forms;
    forms.append_range(forms_ | std::views::values | std::views::as_rvalue);
    return forms;
  }

 private:
  bool IsWanted(const Instruction& instruction, size_t opcode_place) const {
    // An "opcode" that is really one more prefix or escape has moved the ModRM byte.
    const bool in_place = (instruction.attributes & ZYDIS_ATTRIB_HAS_MODRM) == 0 ||
                          instruction.raw.modrm.offset == opcode_place + 1;
    // Elsewhere the address size is a matter of the operand, not of the form.
    const ZydisISAExt extension = instruction.meta.isa_ext;
    const bool sized_by_address = instruction.meta.category == ZYDIS_CATEGORY_COND_BR ||
                                  extension == ZYDIS_ISA_EXT_SVM ||
                                  extension == ZYDIS_ISA_EXT_CLZERO;
    return in_place && covered_[extension] &&
           (instruction.address_width == mode_ || sized_by_address);
  }

  void Add(const ZydisDecoderContext& context, const Instruction& instruction) {
    std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands{};
    ZydisDecoderDecodeOperands(&decoder_, &context, &instruction, operands.data(), operands.size());
    Form form = Describe(mode_, instruction, std::span(operands).first(instruction.operand_count));
    forms_.try_emplace(form.signature, form);
  }

  int mode_;
  ZydisDecoder decoder_{};
  std::array<bool, ZYDIS_ISA_EXT_MAX_VALUE + 1> covered_{};
  std::map<std::string, Form> forms_;
};

}  // namespace

std::vector<Form> DecodeForms(int mode) {
  Sweep sweep(mode);
  for (const Bytes& lead : Leads(mode)) {
    for (int opcode = 0; opcode < 256; ++opcode) sweep.Visit(lead, opcode);
  }
  return std::move(sweep).Forms();
}

}  // namespace assay::corpus::generate
