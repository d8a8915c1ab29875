// What smith encodes, Zydis decodes to the same meaning. The two share no code and no table.
#include <Zydis/Zydis.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>
#include <string>

#include "toolchain/x86/classify.h"
#include "toolchain/x86/encode.h"
#include "toolchain/x86/match.h"
#include "toolchain/x86/mnemonics.h"
#include "toolchain/x86/serialize.h"

namespace assay {
namespace {

namespace x86 = smith::x86;
using x86::RegisterClass;

// Seeded by RapidCheck for each case, which takes too many draws for it to record them all.
std::mt19937_64 draws;

size_t AnyBelow(size_t count) { return draws() % count; }

int64_t AnyNumber() {
  const int64_t boundary = int64_t{1} << std::array{0, 7, 8, 15, 16, 31, 32, 62}[AnyBelow(8)];
  return (boundary - 1 + static_cast<int64_t>(AnyBelow(3))) * (AnyBelow(2) == 0 ? 1 : -1);
}

x86::Register AnyRegister(RegisterClass kind, x86::Mode mode) {
  const bool extended = mode == x86::Mode::k64 && kind != RegisterClass::kMmx &&
                        kind != RegisterClass::kX87 && kind != RegisterClass::kDebug;
  if (kind == RegisterClass::kControl) return {kind, std::array<uint8_t, 3>{0, 3, 4}[AnyBelow(3)]};
  if (kind == RegisterClass::kHighByte) return {kind, static_cast<uint8_t>(4 + AnyBelow(4))};
  return {kind, static_cast<uint8_t>(AnyBelow(extended ? 16 : 8))};
}

// Draws operands of every kind until one has a shape that the form takes.
x86::Operand AnyOperand(const x86::Form& form, int index, const x86::Instruction& instruction) {
  const x86::Mode mode = instruction.mode;
  for (int attempt = 0; attempt < 2000; ++attempt) {
    x86::Operand operand = {.kind = static_cast<x86::OperandKind>(AnyBelow(4))};
    if (operand.kind == x86::OperandKind::kRegister) {
      operand.reg = AnyRegister(static_cast<RegisterClass>(1 + AnyBelow(12)), mode);
    } else {
      operand.value = operand.kind == x86::OperandKind::kTarget ? AnyBelow(128) : AnyNumber();
    }
    if (operand.kind == x86::OperandKind::kMemory) {
      const bool narrow = mode != x86::Mode::k64 || AnyBelow(4) == 0;
      const RegisterClass pointer = narrow ? RegisterClass::kDword : RegisterClass::kQword;
      const RegisterClass indices[] = {pointer, RegisterClass::kXmm, RegisterClass::kYmm};
      if (AnyBelow(4) != 0) operand.base = AnyRegister(pointer, mode);
      if (AnyBelow(2) != 0) operand.index = AnyRegister(indices[AnyBelow(3)], mode);
      if (AnyBelow(4) == 0) operand.segment = {RegisterClass::kSegment, 4};
      operand.scale = operand.index ? AnyBelow(4) : 0;
      operand.size = std::array{0, 1, 2, 4, 6, 8, 10, 16, 32}[AnyBelow(9)];
    }
    if ((x86::ShapesOf(operand, instruction) & form.shapes[index]) != 0) return operand;
  }
  RC_DISCARD("no such operand in this mode");
}

ZydisRegister InZydis(x86::Register reg) {
  static const std::map<RegisterClass, ZydisRegisterClass> kClasses = {
      {RegisterClass::kByte, ZYDIS_REGCLASS_GPR8},
      {RegisterClass::kHighByte, ZYDIS_REGCLASS_GPR8},
      {RegisterClass::kWord, ZYDIS_REGCLASS_GPR16},
      {RegisterClass::kDword, ZYDIS_REGCLASS_GPR32},
      {RegisterClass::kQword, ZYDIS_REGCLASS_GPR64},
      {RegisterClass::kSegment, ZYDIS_REGCLASS_SEGMENT},
      {RegisterClass::kX87, ZYDIS_REGCLASS_X87},
      {RegisterClass::kControl, ZYDIS_REGCLASS_CONTROL},
      {RegisterClass::kDebug, ZYDIS_REGCLASS_DEBUG},
      {RegisterClass::kMmx, ZYDIS_REGCLASS_MMX},
      {RegisterClass::kXmm, ZYDIS_REGCLASS_XMM},
      {RegisterClass::kYmm, ZYDIS_REGCLASS_YMM}};
  if (!reg) return ZYDIS_REGISTER_NONE;
  // Zydis counts ah to bh before spl.
  const int skipped = reg.kind == RegisterClass::kByte && reg.number >= 4 ? 4 : 0;
  return ZydisRegisterEncode(kClasses.at(reg.kind), reg.number + skipped);
}

bool SameLowBits(uint64_t a, uint64_t b, int bits) { return (a ^ b) << (64 - bits) == 0; }

bool SameOperand(const x86::Form& form, int index, const x86::Operand& ours,
                 const ZydisDecodedInstruction& decoded, const ZydisDecodedOperand& theirs) {
  // To Zydis, the operands of these have one size, since nothing reads them.
  const bool unused =
      decoded.mnemonic == ZYDIS_MNEMONIC_UD0 || decoded.mnemonic == ZYDIS_MNEMONIC_UD1;
  switch (theirs.type) {
    case ZYDIS_OPERAND_TYPE_REGISTER: {
      if (ours.kind != x86::OperandKind::kRegister) return false;
      // Some forms use only part of a register that may be written whole: mov ds, eax.
      const bool selector =
          decoded.mnemonic == ZYDIS_MNEMONIC_LAR || decoded.mnemonic == ZYDIS_MNEMONIC_LSL;
      const bool partly = unused || selector ||
                          (x86::ShapesOf(ours.reg) & (x86::kR32 | x86::kR64) &&
                           !form.Has(x86::Form::kRexW) && form.operand_size != 32);
      const auto whole = [](ZydisRegister reg) {
        return ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg);
      };
      return partly ? whole(theirs.reg.value) == whole(InZydis(ours.reg))
                    : theirs.reg.value == InZydis(ours.reg);
    }
    case ZYDIS_OPERAND_TYPE_MEMORY: {
      const bool any_size = form.shapes[index] == x86::kAnyMemory || ours.size == 0 || unused;
      const bool lea = decoded.mnemonic == ZYDIS_MNEMONIC_LEA;
      const int bits =
          lea ? std::min(decoded.operand_width, decoded.address_width) : decoded.address_width;
      return ours.kind == x86::OperandKind::kMemory && theirs.mem.base == InZydis(ours.base) &&
             theirs.mem.index == InZydis(ours.index) &&
             (!ours.index || theirs.mem.scale == 1 << ours.scale) &&
             (lea ||
              (theirs.mem.segment == ZYDIS_REGISTER_FS) == static_cast<bool>(ours.segment)) &&
             SameLowBits(theirs.mem.disp.value, ours.value, bits) &&
             (any_size || theirs.size == ours.size * 8);
    }
    case ZYDIS_OPERAND_TYPE_IMMEDIATE: {
      const bool extended = (form.shapes[index] & (x86::kSigned8To16 | x86::kSigned8To32 |
                                                   x86::kSigned8To64 | x86::kSigned32To64)) != 0;
      return ours.kind >= x86::OperandKind::kImmediate &&
             SameLowBits(theirs.imm.value.u, ours.value,
                         extended ? decoded.operand_width : theirs.size);
    }
    default:
      return SameLowBits(index == 0 ? theirs.ptr.offset : theirs.ptr.segment, ours.value,
                         form.widths[index] * 8);
  }
}

bool SameMnemonic(const x86::Form& form, std::string theirs) {
  static const std::multimap<std::string, std::string> kZydisNames = {
      {"ljmp", "jmp"},        {"lcall", "call"},  {"lret", "ret"},    {"movabs", "mov"},
      {"movd", "movq"},       {"vmovd", "vmovq"}, {"xchg", "nop"},    {"int", "int3"},
      {"wbnoinvd", "wbinvd"}, {"fadd", "faddp"},  {"fmul", "fmulp"},  {"fsub", "fsubp"},
      {"fsubr", "fsubrp"},    {"fdiv", "fdivp"},  {"fdivr", "fdivrp"}};
  std::string ours = form.mnemonic.data();
  if (form.Has(x86::Form::kWait)) ours.insert(1, "n");
  const auto [first, last] = kZydisNames.equal_range(ours);
  if (std::any_of(first, last, [&](const auto& entry) { return entry.second == theirs; }))
    return true;
  if (form.Has(x86::Form::kConditional)) {
    return x86::FindMnemonic(smith::KeyOf(theirs))->first == x86::FormsOf(form).data();
  }
  // Zydis puts a size into some names: stosb, pushfq.
  if (theirs != ours && std::string_view("bwdq").contains(theirs.back())) {
    theirs.pop_back();
  }
  return theirs == ours;
}

void EncodeAndDecode() {
  draws.seed(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>())));
  const x86::Form& wanted = x86::Forms()[AnyBelow(x86::Forms().size())];
  x86::Instruction instruction = {.mode = static_cast<x86::Mode>(1 << AnyBelow(3))};
  RC_PRE(wanted.ValidIn(instruction.mode));
  instruction.suffix = static_cast<x86::Suffix>(std::bit_floor(wanted.suffixes));
  for (int i = 0; i < wanted.operand_count; ++i) {
    instruction.operands[instruction.operand_count++] = AnyOperand(wanted, i, instruction);
  }
  const x86::Form* form = x86::Match(x86::FormsOf(wanted), instruction);
  x86::Fields fields;
  if (form == nullptr || x86::Encode(*form, instruction, fields) != nullptr)
    RC_DISCARD("no encoding");
  const x86::Code code = x86::Serialize(fields);
  RC_LOG() << x86::Id(*form) << " in mode " << static_cast<int>(instruction.mode) * 16 << ": "
           << rc::toString(std::vector<int>(code.bytes.begin(), code.bytes.begin() + code.length));

  ZydisDecoder decoder;
  const int size = std::countr_zero(static_cast<unsigned>(instruction.mode));
  ZydisDecoderInit(
      &decoder,
      std::array{ZYDIS_MACHINE_MODE_LEGACY_16, ZYDIS_MACHINE_MODE_LEGACY_32,
                 ZYDIS_MACHINE_MODE_LONG_64}[size],
      std::array{ZYDIS_STACK_WIDTH_16, ZYDIS_STACK_WIDTH_32, ZYDIS_STACK_WIDTH_64}[size]);

  ZydisDecodedInstruction decoded;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  const int wait = form->Has(x86::Form::kWait) ? 1 : 0;  // To Zydis, an instruction of its own.
  const ZyanStatus status =
      ZydisDecoderDecodeFull(&decoder, &code.bytes[wait], code.length - wait, &decoded, operands);
  // GNU as too encodes what can only fault: a gather whose registers overlap, a load of cs, and
  // rdfsbase and its like outside 64-bit mode.
  const std::string_view name = form->mnemonic.data();
  RC_PRE(status != ZYDIS_STATUS_BAD_REGISTER);
  RC_PRE(instruction.mode == x86::Mode::k64 || !name.ends_with("sbase"));
  // Only AMD's processors have 16-bit jumps and calls in 64-bit mode.
  RC_PRE(!(instruction.mode == x86::Mode::k64 && form->operand_size == 16 &&
           (name == "jmp" || name == "call")));
  RC_ASSERT(ZYAN_SUCCESS(status));
  RC_ASSERT(decoded.length + wait == code.length);
  RC_ASSERT(SameMnemonic(*form, ZydisMnemonicGetString(decoded.mnemonic)));
  if (decoded.mnemonic == ZYDIS_MNEMONIC_NOP && form->opcode == 0x90) return;

  // Ours are among theirs, in order. They also list what the opcode implies.
  const bool unordered = decoded.mnemonic == ZYDIS_MNEMONIC_XCHG ||
                         decoded.mnemonic == ZYDIS_MNEMONIC_TEST ||
                         operands[0].type == ZYDIS_OPERAND_TYPE_POINTER;
  const ZydisDecodedOperand* const end = operands + decoded.operand_count;
  const ZydisDecodedOperand* next = operands;
  for (int i = 0; i < form->operand_count; ++i) {
    if (form->roles[i] == x86::Role::kImplicit) continue;
    next = std::find_if(unordered ? operands : next, end, [&](const ZydisDecodedOperand& theirs) {
      return SameOperand(*form, i, instruction.operands[i], decoded, theirs);
    });
    RC_ASSERT(next++ != end);
  }
}

TEST(Encoding, ZydisDecodesItToTheSameMeaning) {
  setenv("RC_PARAMS", "seed=1 max_success=20000", 0);
  EXPECT_TRUE(rc::check(EncodeAndDecode));
}

}  // namespace
}  // namespace assay
