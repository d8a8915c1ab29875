#include "toolchain/as/x86/intel_operand.h"

#include <utility>

#include "toolchain/as/expression.h"
#include "toolchain/as/x86/registers.h"

namespace smith {
namespace {

using x86::RegisterClass;

// A part of the operand: a value, plus some of the registers seen so far.
struct Part {
  Value value;
  uint8_t registers = 0;    // A bit for each entry of OperandParser::registers_.
  bool is_address = false;  // As in IntelOperand.
};

int SizeOfKeyword(uint64_t word) {
  switch (word) {
    case ShortKey("byte"):
      return 1;
    case ShortKey("word"):
      return 2;
    case ShortKey("dword"):
      return 4;
    case ShortKey("fword"):
      return 6;
    case ShortKey("qword"):
    case ShortKey("mmword"):
      return 8;
    case ShortKey("tbyte"):
      return 10;
    case ShortKey("oword"):
    case ShortKey("xmmword"):
      return 16;
    case ShortKey("ymmword"):
      return 32;
    case ShortKey("zmmword"):
      return 64;
    default:
      return 0;
  }
}

class OperandParser {
 public:
  OperandParser(Context& context, Cursor& cursor, x86::Operand& operand, IntelOperand& written)
      : context_(context), cursor_(cursor), operand_(operand), written_(written) {}

  bool Parse() {
    const char* const start = cursor_.position();
    Part whole;
    if (cursor_.AtName()) {
      // Most operands are one register, which is worth a short cut.
      const Word word = cursor_.PeekWord();
      const x86::Register reg = FindBareRegister(context_, word);
      const char next = start[word.text.size()];
      if (reg && (next == ',' || next == '\n')) {
        operand_.reg = TakeRegister(context_, cursor_, word, reg);
        return written_.is_register = static_cast<bool>(operand_.reg);
      }
      if (!ParseWord(word, reg, whole)) return false;
    } else if (!ParseTerm(whole)) {
      return false;
    }
    if (!ParseOperators(whole, 0)) return false;
    written_.value = whole.value;
    written_.is_address |= whole.is_address;
    written_.bracketed = bracket_end_ == cursor_.position() && !has_offset_;
    if (written_.is_register && (operated_ || operand_.segment || operand_.size != 0)) {
      return context_.Error(start, "a register stands alone, or in brackets");
    }
    return count_ == 0 || AssignRegisters(start);
  }

 private:
  struct Scaled {
    x86::Register reg;
    bool scaled;
    uint64_t factor;
  };

  // The operators that bind tighter than `rank`. A bracket after a value adds to it, and binds
  // least.
  bool ParseOperators(Part& left, int rank) {
    while (true) {
      const char* const at = cursor_.position();
      const Infix infix = *at == '[' ? Infix{Operator::kAdd, 1, 0} : PeekInfix(context_, cursor_);
      if (infix.rank <= rank) return true;
      cursor_.Skip(infix.length);
      Part right;
      if (!ParseSum(right, infix.rank) || !Apply(at, infix.op, left, right)) return false;
    }
  }

  bool ParseSum(Part& part, int rank) { return ParseTerm(part) && ParseOperators(part, rank); }

  bool Apply(const char* at, Operator op, Part& left, const Part& right) {
    operated_ = true;
    if (op == Operator::kMultiply && (left.registers | right.registers) != 0) {
      const Part& factor = left.registers != 0 ? right : left;
      if (factor.registers != 0 || !factor.value.IsConstant() || brackets_ == 0)
        return RefuseRegister(at);
      for (int i = 0; i < count_; ++i) {
        if (((left.registers | right.registers) >> i & 1) == 0) continue;
        registers_[i].scaled = true;
        registers_[i].factor *= factor.value.number;
      }
    } else if (op != Operator::kAdd &&
               (right.registers != 0 || (left.registers != 0 && op != Operator::kSubtract))) {
      return RefuseRegister(at);
    }
    const bool additive = op == Operator::kAdd || op == Operator::kSubtract;
    const bool is_address = (additive && left.is_address && right.value.IsConstant()) ||
                            (op == Operator::kAdd && right.is_address && left.value.IsConstant());
    if (!is_address && !(additive && left.is_address && right.is_address)) {
      // GNU as takes `later*2` for a number, but `(later+1)*2` for an address.
      written_.is_address |= (left.is_address && left.value.number != 0) ||
                             (right.is_address && right.value.number != 0);
    }
    left.is_address = is_address;
    left.registers |= right.registers;

    // A register counts as 0 here, so most sums need no arithmetic.
    if (additive && IsZero(right.value)) return true;
    if (op == Operator::kAdd && IsZero(left.value)) {
      left.value = right.value;
      return true;
    }
    return Take(Combine(context_, at, op, left.value, right.value), left);
  }

  static bool IsZero(const Value& value) { return value.IsConstant() && value.number == 0; }

  static bool Take(const MaybeValue& value, Part& part) {
    if (value) part.value = *value;
    return value.has_value();
  }

  // A name defined later counts as an address even if it turns out to be a number, as in GNU as.
  bool TakeOperand(const MaybeValue& value, Part& part) {
    part.is_address = value && !value->IsConstant() &&
                      context_.symbols.calculations.IsNamePlusNumber(value->symbol);
    return Take(value, part);
  }

  bool RefuseRegister(const char* at) {
    return context_.Error(at, "a register can only be added, or multiplied by a scale");
  }

  bool ParseTerm(Part& part) {
    const char* const at = cursor_.position();
    if (cursor_.AtName()) {
      const Word word = cursor_.PeekWord();
      return ParseWord(word, FindBareRegister(context_, word), part);
    }
    switch (*at) {
      case '%':
        return UseRegister(at, TakePrefixedRegister(context_, cursor_), part);
      case '[':
        return ParseBrackets(part);
      case '(':
        cursor_.Skip();
        return Nested([&] { return ParseSum(part, 0); }) && context_.Expect(cursor_, ')');
      case '+':
      case '-':
      case '~':
      case '!':
        cursor_.Skip();
        return ParseUnary(at, *at, part);
      default:
        return TakeOperand(ParsePrimary(context_, cursor_), part);
    }
  }

  template <typename Parse>
  bool Nested(Parse parse) {
    if (!context_.Enter(cursor_.position())) return false;
    const bool parsed = parse();
    context_.Leave();
    return parsed;
  }

  bool ParseNestedTerm(Part& part) {
    return Nested([&] { return ParseTerm(part); });
  }

  bool ParseBrackets(Part& part) {
    cursor_.Skip();
    ++brackets_;
    if (!Nested([&] { return ParseSum(part, 0); }) || !context_.Expect(cursor_, ']')) return false;
    --brackets_;
    bracket_end_ = cursor_.position();
    return true;
  }

  bool ParseUnary(const char* at, char op, Part& part) {
    Part operand;
    if (!ParseNestedTerm(operand)) return false;
    if (op == '+') {
      part = operand;
      return true;
    }
    if (op == '~') part.value.number = -1;
    if (op != '!')
      return Apply(at, op == '-' ? Operator::kSubtract : Operator::kXor, part, operand);
    return Apply(at, Operator::kEqual, part, operand) &&
           Apply(at, Operator::kAnd, part, {.value = {.number = 1}});
  }

  // `word` comes next, and `reg` is the register that it names, if any.
  bool ParseWord(const Word& word, x86::Register reg, Part& part) {
    const char* const at = word.text.data();
    if (reg) return UseRegister(at, TakeRegister(context_, cursor_, word, reg), part);
    cursor_.Skip(word.text.size());
    if (const int size = SizeOfKeyword(word.key.low)) return ParseSized(at, size, part);
    switch (word.key.low) {
      case ShortKey("offset"):
        return ParseOffset(at, part);
      case ShortKey("not"):
        return ParseUnary(at, '~', part);
      case ShortKey("short"):
        return ParseNestedTerm(part);  // A mere hint, as in GNU as.
      case ShortKey("flat"):
        written_.flat = true;
        return context_.Expect(cursor_, ':') && ParseNestedTerm(part);
      case ShortKey("near"):
      case ShortKey("far"):
        written_.distance = word.key.low == ShortKey("far") ? IntelOperand::Distance::kFar
                                                            : IntelOperand::Distance::kNear;
        if (!cursor_.AcceptWord(KeyOf("ptr"))) return context_.Expected(cursor_, "'ptr'");
        return ParseNestedTerm(part);
      default:
        return TakeOperand(ParseAfterName(context_, cursor_, word.text), part);
    }
  }

  bool ParseSized(const char* at, int size, Part& part) {
    if (!cursor_.AcceptWord(KeyOf("ptr"))) {
      // GNU as would add the size to the address, which nobody means.
      if (cursor_.Peek() == '[') return context_.Expected(cursor_, "'ptr'");
      part.value.number = size;
      return true;
    }
    if (size == 64)
      return context_.Error(at, "'zmmword' belongs to AVX-512, which is not supported");
    if (operand_.size == 0) operand_.size = size;
    return ParseNestedTerm(part);
  }

  bool ParseOffset(const char* at, Part& part) {
    const x86::Register segment = operand_.segment;
    const IntelOperand before = written_;
    if (!ParseNestedTerm(part)) return false;
    if (part.registers != 0 || written_.is_register) return RefuseRegister(at);
    operand_.segment = segment;
    written_ = before;
    part.is_address = false;
    has_offset_ = true;
    return true;
  }

  bool UseRegister(const char* at, x86::Register reg, Part& part) {
    if (!reg) return false;
    if (reg.kind == RegisterClass::kSegment && cursor_.Accept(':')) {
      if (operand_.segment) return context_.Error(at, "an operand has only one segment");
      operand_.segment = reg;
      return ParseNestedTerm(part) && (brackets_ == 0 || part.registers == 0 ||
                                       context_.Error(at, "the segment goes before the brackets"));
    }
    if (brackets_ == 0) {
      operand_.reg = reg;
      written_.is_register = true;
      return true;
    }
    if (count_ == 2) return context_.Error(at, "an address has at most two registers");
    part.registers = 1 << count_;
    registers_[count_++] = {reg, false, 1};
    return true;
  }

  // The first register is the base, unless it is scaled or the second can only be a base.
  bool AssignRegisters(const char* at) {
    const auto must_be_index = [](const Scaled& entry) {
      return entry.scaled || entry.reg.kind == RegisterClass::kXmm ||
             entry.reg.kind == RegisterClass::kYmm;
    };
    if (count_ == 1 && !must_be_index(registers_[0])) {
      operand_.base = registers_[0].reg;
      return true;
    }
    if (count_ == 2) {
      const x86::Register second = registers_[1].reg;
      const bool only_base =
          second.kind == RegisterClass::kWord ? second.number < 6 : second.number == 4;
      if (must_be_index(registers_[0]) || (only_base && !must_be_index(registers_[1]))) {
        std::swap(registers_[0], registers_[1]);
      }
      if (must_be_index(registers_[0])) return context_.Error(at, "an address has only one index");
      operand_.base = registers_[0].reg;
    }
    const Scaled& index = registers_[count_ - 1];
    if (index.scaled && index.reg.kind == RegisterClass::kWord)
      return context_.Error(at, "a 16-bit address has no scale");
    const std::optional<uint8_t> scale =
        ScaleOf(context_, at, {.number = static_cast<int64_t>(index.factor)});
    operand_.index = index.reg;
    operand_.scale = scale.value_or(0);
    return scale.has_value();
  }

  Context& context_;
  Cursor& cursor_;
  x86::Operand& operand_;
  IntelOperand& written_;
  Scaled registers_[2];
  int count_ = 0;
  int brackets_ = 0;
  const char* bracket_end_ = nullptr;
  bool has_offset_ = false;
  bool operated_ = false;
};

}  // namespace

bool ParseIntelOperand(Context& context, Cursor& cursor, x86::Operand& operand,
                       IntelOperand& written) {
  return OperandParser(context, cursor, operand, written).Parse();
}

}  // namespace smith
