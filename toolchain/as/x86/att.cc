// AT&T syntax: `movl $1, 8(%rax,%rbx,4)`, and its quirks.
#include "toolchain/as/expression.h"
#include "toolchain/as/instruction.h"
#include "toolchain/as/x86/registers.h"
#include "toolchain/as/x86/statement.h"

namespace smith {
namespace {

using x86::OperandKind;

constexpr SuffixLetters kAttSuffixes = MakeSuffixLetters("bwlqstxy", "bwlqstxy");

class AttStatement : InstructionStatement {
 public:
  using InstructionStatement::InstructionStatement;

  bool Assemble(const Word& first) {
    instruction.assumes_size = true;
    if (!ReadMnemonic(first, kAttSuffixes)) return false;
    if (!ReadOperands([this](int index) { return ParseOperand(index); })) return false;
    if (HasMnemonic()) ToIntel();
    return Emit();
  }

 private:
  bool AtRegister(const Cursor& at) const {
    return at.Peek() == '%' || (at.AtName() && FindBareRegister(context, at.PeekWord()));
  }

  x86::Register ParseRegister() {
    return cursor.Peek() == '%' ? TakePrefixedRegister(context, cursor) : ParseBareRegister();
  }

  [[gnu::cold]] x86::Register ParseBareRegister() {
    if (!AtRegister(cursor)) {
      context.Expected(cursor, "a register");
      return {};
    }
    const Word word = cursor.PeekWord();
    return TakeRegister(context, cursor, word, FindBareRegister(context, word));
  }

  bool ParseImmediate(int index) {
    const MaybeValue value = ParseExpression(context, cursor);
    if (value) SetValue(index, OperandKind::kImmediate, *value);
    return value.has_value();
  }

  bool ParseOperand(int index) {
    x86::Operand& operand = instruction.operands[index];
    if (cursor.Accept('$')) return ParseImmediate(index);
    const bool indirect = cursor.Peek() == '*';
    if (indirect) {
      if (!IsBranch() && !IsFarBranch()) return context.Expected(cursor, "an operand");
      cursor.Skip();
    }
    if (AtRegister(cursor)) {
      const x86::Register reg = ParseRegister();
      if (reg.kind != x86::RegisterClass::kSegment || !cursor.Accept(':')) {
        operand.reg = reg;
        return static_cast<bool>(reg);
      }
      operand.segment = reg;
    }
    return ParseAddress(index, indirect);
  }

  // A parenthesis opens either the displacement or the registers.
  bool AtRegisterList() const {
    if (cursor.Peek() != '(') return false;
    Cursor inside = cursor;
    inside.Skip();
    return inside.Peek() == ',' || AtRegister(inside);
  }

  bool ParseAddress(int index, bool indirect) {
    x86::Operand& operand = instruction.operands[index];
    const MaybeValue value = AtRegisterList() ? Value{} : ParseExpression(context, cursor);
    if (!value) return false;
    const bool has_registers = cursor.Accept('(');
    if (!has_registers && IsBranch() && !indirect) {
      SetValue(index, OperandKind::kTarget, *value);
      return !operand.segment || context.Expected(cursor, "'*' before an indirect branch");
    }
    SetValue(index, OperandKind::kMemory, *value);
    if (!has_registers) return true;
    if (cursor.Peek() != ',') {
      operand.base = ParseRegister();
      if (!operand.base) return false;
    }
    if (cursor.Accept(',') && !ParseIndex(operand)) return false;

    // The port of in, out, ins and outs may be written (%dx).
    if (operand.base == x86::Register{x86::RegisterClass::kWord, 2} && UsesPort() &&
        !operand.index && !operand.segment && !operand.symbolic && operand.value == 0) {
      operand = {.reg = operand.base};
    }
    return context.Expect(cursor, ')');
  }

  bool ParseIndex(x86::Operand& operand) {
    if (AtRegister(cursor)) {
      operand.index = ParseRegister();
      if (!operand.index) return false;
      if (!cursor.Accept(',') || cursor.Peek() == ')') return true;
    }
    instruction.preferences.modrm = true;
    const char* const at = cursor.position();
    const MaybeValue factor = ParseExpression(context, cursor);
    const std::optional<uint8_t> scale = factor ? ScaleOf(context, at, *factor) : std::nullopt;
    if (!scale) return false;
    operand.scale = *scale;
    return operand.index || *scale == 0 || context.Error(at, "a scale needs an index register");
  }

  bool UsesPort() const {
    return stem() == ShortKey("in") || stem() == ShortKey("out") || stem() == ShortKey("ins") ||
           stem() == ShortKey("outs");
  }

  void ToIntel() {
    const int count = instruction.operand_count;
    if (count >= 2 && !KeepsIntelOrder()) {
      SwapOperands(0, count - 1);
      if (count == 4) SwapOperands(1, 2);
    }
    if (count == 2 && IsBranch()) BecomeFar();
    if (count == 0 && (stem() == ShortKey("movsd") || stem() == ShortKey("cmpsd"))) {
      Become(stem() == ShortKey("movsd") ? KeyOf("movs") : KeyOf("cmps"));
      instruction.suffix = x86::Suffix::kL;
    }
    if ((stem() & 0xff) == 'f') UndoX87Reversal();
  }

  bool KeepsIntelOrder() const {
    return stem() == ShortKey("enter") || stem() == ShortKey("bound") ||
           stem() == ShortKey("monitor") || stem() == ShortKey("mwait") ||
           stem() == ShortKey("invlpga");
  }

  // The first Unix assembler for the 387 had fsub and fsubr, and fdiv and fdivr, the wrong way
  // round where the result goes to st(i). Compilers have relied on that ever since.
  void UndoX87Reversal() {
    static constexpr std::string_view kPairs[][2] = {
        {"fsub", "fsubr"}, {"fdiv", "fdivr"}, {"fsubp", "fsubrp"}, {"fdivp", "fdivrp"}};
    const int count = instruction.operand_count;
    const bool to_sti = count == 0 || (count == 2 && instruction.operands[0].reg.number != 0);
    for (const auto& pair : kPairs) {
      if (!to_sti && !pair[0].ends_with('p')) continue;
      for (const int side : {0, 1}) {
        if (stem() == KeyOf(pair[side]).low) return Become(KeyOf(pair[1 - side]));
      }
    }
  }
};

}  // namespace

bool AssembleAtt(Context& context, Cursor& cursor, const Word& first) {
  return AttStatement(context, cursor).Assemble(first);
}

}  // namespace smith
