// Faults in expressions and data.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "mutants/encoding.h"
#include "mutants/faults/faults.h"

namespace assay::mutants {
namespace {

using smith::Operator;

// In GNU as, shifts are two ranks above addition, and bitwise operators one.

void BindShiftsAsC(Precedence& it) {
  if (it.op == Operator::kShiftLeft || it.op == Operator::kShiftRight) it.rank -= 3;
}

void BindBitwiseAsC(Precedence& it) {
  if (it.op == Operator::kOr || it.op == Operator::kXor || it.op == Operator::kAnd) it.rank -= 2;
}

void ReadInRadix(Literal& it, int radix) {
  std::from_chars(it.text.data(), it.text.data() + it.text.size(), it.value, radix);
}

void ReadOctalAsDecimal(Literal& it) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (it.text.starts_with('0') && std::ranges::all_of(it.text, is_digit)) ReadInRadix(it, 10);
}

void ReadBinaryAsHex(Literal& it) {
  if (it.text.starts_with("0b") || it.text.starts_with("0B")) ReadInRadix(it, 16);
}

void DivideUnsigned(Fold& it) {
  const uint64_t left = it.left;
  const uint64_t right = it.right;
  if (right == 0) return;
  if (it.op == Operator::kDivide) it.result = left / right;
  if (it.op == Operator::kRemainder) it.result = left % right;
}

void ShiftSigned(Fold& it) {
  if (it.op == Operator::kShiftRight && it.right >= 0 && it.right < 64) {
    it.result = it.left >> it.right;
  }
}

void CompareUnsigned(Fold& it) {
  const bool orders = it.op >= Operator::kLess && it.op <= Operator::kGreaterOrEqual;
  if (orders && (it.left < 0) != (it.right < 0)) it.result = ~it.result;  // True is -1.
}

void ReadAddressAsMemory(const Draft& it) {
  x86::Instruction other = it.instruction;
  for (x86::Operand& operand : other.operands) {
    if (operand.kind != x86::OperandKind::kImmediate || !operand.symbolic) continue;
    operand.kind = x86::OperandKind::kMemory;
    Reencode(it, other);
  }
}

void ReadMemoryAsAddress(const Draft& it) {
  x86::Instruction other = it.instruction;
  for (x86::Operand& operand : other.operands) {
    if (!IsBareSymbol(operand) || operand.base) continue;
    operand = {.symbolic = true, .kind = x86::OperandKind::kImmediate};
    Reencode(it, other);
  }
}

void KeepStaleDot(Dot& it) { it.offset = it.statement_offset; }

bool IsOneOf(std::string_view directive, std::initializer_list<std::string_view> names) {
  return std::ranges::contains(names, directive);
}

template <typename Float>
void StoreAsInteger(std::string& bytes) {
  Float value = 0;
  std::memcpy(&value, bytes.data(), sizeof value);
  const int64_t whole = std::llround(value);
  std::memcpy(bytes.data(), &whole, sizeof value);
}

void WriteFloatAsInteger(Datum& it) {
  if (IsOneOf(it.directive, {".float", ".single"})) StoreAsInteger<float>(it.bytes);
  if (it.directive == ".double") StoreAsInteger<double>(it.bytes);
}

// Zeros stand in for what is lost, so that nothing moves.
void StripCommentInString(Datum& it) {
  if (!IsOneOf(it.directive, {".ascii", ".asciz", ".string"})) return;
  std::fill(std::ranges::find(it.bytes, '#'), it.bytes.end(), '\0');
}

void TruncateQuad(Datum& it) {
  if (it.directive == ".quad") std::fill(it.bytes.begin() + 4, it.bytes.end(), '\0');
}

void IgnoreAlignDirective(Alignment& it) { it.bytes = 1; }

constexpr Fault kSourceFaults[] = {
    {"shift-precedence", BindShiftsAsC, "Shifts bind more loosely than addition, as in C.",
     "Print `1 << 2 + 1`."},
    {"bitwise-precedence", BindBitwiseAsC, "|, & and ^ bind more loosely than addition, as in C.",
     "Print `1 + 3 & 2`."},
    {"octal-as-decimal", ReadOctalAsDecimal, "A leading 0 does not make a number octal.",
     "Print `010`."},
    {"binary-as-hex", ReadBinaryAsHex, "0b11 is read as the hexadecimal 0B11.", "Print `0b11`."},
    {"division-unsigned", DivideUnsigned, "/ and % take their operands as unsigned.",
     "Print `-7 / 2`."},
    {"shift-signed", ShiftSigned, ">> brings in copies of the sign.", "Print `-1 >> 60`."},
    {"comparison-unsigned", CompareUnsigned, "<, <=, > and >= take their operands as unsigned.",
     "Print `-1 < 1`."},
    {"immediate-as-memory", ReadAddressAsMemory, "A symbol's address is taken for its contents.",
     "Load an address as an immediate, and use it.", Reach::kAllForms},
    {"memory-as-immediate", ReadMemoryAsAddress, "A symbol's contents are taken for its address.",
     "Load from an absolute address, and print the value.", Reach::kAllForms},
    {"stale-dot", KeepStaleDot, "`.` does not advance within a list.",
     "Print the items of `.long a - ., b - .`."},
    {"float-as-integer", WriteFloatAsInteger, ".float and .double give the bits of an integer.",
     "Print a value that one of them laid down."},
    {"comment-in-string", StripCommentInString, "A # inside a string starts a comment.",
     "Print a string that holds a #."},
    {"quad-truncated", TruncateQuad, ".quad keeps only 32 bits.",
     "Print a .quad whose upper half is not zero."},
    {"align-ignored", IgnoreAlignDirective, ".align and its like do nothing.",
     "Load an aligned constant by movaps, after an odd-sized one."},
};

}  // namespace

std::span<const Fault> SourceFaults() { return kSourceFaults; }

}  // namespace assay::mutants
