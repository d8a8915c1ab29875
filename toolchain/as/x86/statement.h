// What both syntaxes share of an instruction's way from text to bytes: prefixes and the mnemonic
// before the operands, and match, encode and serialize after them.
#pragma once

#include <array>

#include "toolchain/as/context.h"
#include "toolchain/as/cursor.h"
#include "toolchain/x86/instruction.h"
#include "toolchain/x86/mnemonics.h"

namespace smith {

// One way to understand a word.
struct Reading {
  const x86::Mnemonic* mnemonic = nullptr;
  x86::Suffix suffix = x86::Suffix::kNone;
};

// By a word's last letter, folded as in a Key: the suffix that it is in one syntax, if any.
using SuffixLetters = std::array<x86::Suffix, 256>;

// Each of `written` stands for the suffix of the same place in `meant`.
constexpr SuffixLetters MakeSuffixLetters(std::string_view written, std::string_view meant) {
  SuffixLetters letters{};
  letters.fill(x86::Suffix::kNone);
  for (size_t i = 0; i < written.size(); ++i) letters[written[i]] = x86::SuffixOf(meant[i]);
  return letters;
}

// Every function that returns false has reported why.
class InstructionStatement {
 public:
  InstructionStatement(Context& context, Cursor& cursor) : context(context), cursor(cursor) {
    instruction.mode = static_cast<x86::Mode>(context.dialect.bits / 16);
    instruction.wide_stack = context.dialect.code16gcc;
  }

  // Reads up to the operands. A statement may also be prefixes alone.
  bool ReadMnemonic(const Word& first, const SuffixLetters& letters) {
    return FindReadings(first, letters) || ReadPrefixes(first, letters);
  }

  // Calls `parse(index)` for each operand, in the order written.
  template <typename Parse>
  bool ReadOperands(Parse parse) {
    if (cursor.AtStatementEnd()) return true;
    if (cursor.Peek() == ',' && !ReadBranchHint()) return false;
    do {
      if (instruction.operand_count == x86::kMaxOperands) return RefuseOperandCount();
      if (!parse(instruction.operand_count++)) return false;
    } while (cursor.Accept(','));
    return cursor.AtStatementEnd() || RefuseRest();
  }

  void SetValue(int index, x86::OperandKind kind, const Value& value) {
    x86::Operand& operand = instruction.operands[index];
    operand.kind = kind;
    operand.symbolic = !value.IsConstant() || kind == x86::OperandKind::kTarget;
    operand.value = operand.symbolic ? 0 : value.number;
    if (operand.symbolic) values_[index] = value;
  }

  void SwapOperands(int a, int b) {
    std::swap(instruction.operands[a], instruction.operands[b]);
    if (instruction.operands[a].symbolic || instruction.operands[b].symbolic)
      std::swap(values_[a], values_[b]);
  }

  Reading& reading() { return readings_[0]; }

  // The word, less any suffix, as ShortKey gives it.
  uint64_t stem() const { return readings_[0].mnemonic->key.low; }
  bool IsBranch() const { return readings_[0].mnemonic->branch; }
  bool IsFarBranch() const { return stem() == ShortKey("ljmp") || stem() == ShortKey("lcall"); }
  bool HasMnemonic() const { return readings_[0].mnemonic != nullptr; }

  // Goes on as if another mnemonic had been written, with the same suffix.
  void Become(Key mnemonic) {
    readings_ = {Reading{x86::FindMnemonic(mnemonic), readings_[0].suffix}};
  }

  // jmp and call become ljmp and lcall. Anything else stays, for Emit to refuse.
  void BecomeFar() {
    if (stem() == ShortKey("jmp")) Become(KeyOf("ljmp"));
    if (stem() == ShortKey("call")) Become(KeyOf("lcall"));
  }

  // Appends the instruction, whose operands are in Intel order by now.
  bool Emit();

  Context& context;
  Cursor& cursor;
  x86::Instruction instruction;

 private:
  bool FindReadings(const Word& word, const SuffixLetters& letters);
  bool ReadPrefixes(Word word, const SuffixLetters& letters);
  bool ReadBranchHint();
  bool EmitPrefixesAlone();
  [[gnu::noinline]] const x86::Form* MatchAlias(const x86::Mnemonic& mnemonic);
  bool Append(const x86::Form& form);
  bool RefuseOperandCount();
  bool RefuseRest();
  bool RefuseMismatch(const Reading& reading);

  std::string_view name_;
  std::array<Reading, 2> readings_;              // Tried in turn.
  std::array<Value, x86::kMaxOperands> values_;  // Of the symbolic operands.
};

}  // namespace smith
