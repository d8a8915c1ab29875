// Instructions and expressions. Operators apply from left to right, with no precedence.
#include <charconv>
#include <utility>

#include "toolchain/pdp8/pass.h"

namespace smith::pdp8 {
namespace {

constexpr int32_t kLargestNumber = 077777777;

// True is all ones, so that the bitwise operators are the logical ones too.
int32_t Truth(bool holds) { return holds ? -1 : 0; }

int64_t Calculate(std::string_view op, int64_t left, int64_t right) {
  if (op == "+") return left + right;
  if (op == "-") return left - right;
  if (op == "&") return left & right;
  if (op == "!") return left | right;
  if (op == "^" || op == "*") return left * right;
  if (op == "%") return (left & kWordMask) / (right & kWordMask);
  if (op == "<<") return right < 0 || right > 31 ? 0 : left << right;
  if (op == ">>") return right < 0 || right > 31 ? 0 : left >> right;
  return Truth(op.contains(left < right ? '<' : left > right ? '>' : '='));
}

}  // namespace

// Expressions side by side are ORed, unless the first is a memory reference.
Word Pass::Instruction() {
  if (const std::optional<int> word = TakeReferenceWord()) return Reference(*word);
  Value value = Expression(false);
  while (value.known && !cursor().AtStatementEnd() && !cursor().At(")],=")) {
    value = Apply("!", value, Expression(false));
  }
  return {value};
}

std::optional<int> Pass::TakeReferenceWord() {
  Cursor after = cursor();
  const std::string name = after.Name();
  if (name.empty() || after.rest().substr(0, 1).find_first_of("+-!&^%") == 0) return std::nullopt;
  const Mnemonic* const mnemonic = MnemonicFor(name);
  const Symbol& symbol = Find(name);
  if (mnemonic != nullptr ? !mnemonic->refers : !symbol.refers || !symbol.value) return {};
  cursor() = after;
  return (mnemonic != nullptr ? mnemonic->word : symbol.value->offset) & kWordMask;
}

Word Pass::Reference(int word) {
  const auto take_modifiers = [&] {
    while (const std::optional<int> bits = TakeReferenceWord()) word |= *bits;
  };
  take_modifiers();
  if (cursor().AtStatementEnd() || cursor().At(")]")) return {{word}};
  const char* const operand = cursor().Here();
  in_operand_ = true;
  const Value target = Expression(false);
  take_modifiers();
  if (!target.known) return {target};

  const int place = location_.offset & kWordMask;
  const int address = target.offset & kWordMask;
  if (Moves(target) || (Moves(location_) && address >= kPageSize)) {
    if (const std::optional<std::string> operation = SpellReference(word)) {
      return {target, *operation};
    }
    return {Error("a text object cannot defer this instruction")};
  }
  const std::optional<int> bits = AddressBits(place, address);
  if (!bits) {
    return {ErrorAt(operand, Join({"off-page reference: ", Octal(address),
                                   " is neither on page zero nor on the page of ", Octal(place),
                                   "; reach it through a pointer, with I"}))};
  }
  word |= *bits;
  if (seam_ != nullptr) seam_->OnMemoryReference(place, address, word);
  return {{word}};
}

Value Pass::Resolved(const Word& word) {
  if (word.operation.empty()) return word.value;
  return Error("this instruction has no value until its page is known");
}

// With `comparing`, '<' and '>' are operators, not the brackets of PAL's conditionals.
Value Pass::Expression(bool comparing) {
  Value value = Term(comparing);
  for (std::string_view op; !(op = TakeOperator(comparing)).empty();) {
    value = Apply(op, value, Term(comparing));
  }
  return value;
}

std::string_view Pass::TakeOperator(bool comparing) {
  Cursor& text = cursor();
  const char* const next = text.Here();
  // To PAL, `1 -2` is two expressions.
  if (!comparing && text.At("+-") && IsBlank(next[-1]) && !IsBlank(next[1])) return {};
  for (const std::string_view op : {"+", "-", "&", "!", "^", "*", "%"}) {
    if (text.Take(op)) return op;
  }
  for (const std::string_view op : {"<<", ">>", "<=", ">=", "<>", "<", ">", "="}) {
    if (comparing && text.Take(op)) return op;
  }
  return {};
}

Value Pass::Apply(std::string_view op, const Value& left, const Value& right) {
  if (!left.known || !right.known) return {.known = false};
  if (op == "%" && (right.offset & kWordMask) == 0) return Error("division by zero");
  Value result{static_cast<int32_t>(Calculate(op, left.offset, right.offset))};
  const bool cancels =
      left.base == right.base && op.find_first_of("-<=>") == 0 && op != "<<" && op != ">>";
  if ((op == "+" && left.base.empty()) || ((op == "+" || op == "-") && right.base.empty())) {
    result.base = left.base + right.base;
  } else if (!cancels && (Moves(left) || Moves(right))) {
    return Error("a text object can only add a number to an address that is not yet known");
  }
  return result;
}

Value Pass::Term(bool comparing) {
  Cursor& text = cursor();
  const bool literal = std::exchange(in_operand_, false) || !smal_;
  if (depth_ == kDeepestExpression) {
    text.SkipStatement();
    return Error("the expression nests deeper than the limit of " + Decimal(kDeepestExpression));
  }
  if (text.At("+-\\~([")) {
    ++depth_;
    Value value = text.Take("+")                      ? Term(comparing)
                  : text.Take("-")                    ? Apply("-", {}, Term(comparing))
                  : text.Take("\\") || text.Take("~") ? Apply("-", {-1}, Term(comparing))
                                                      : Enclosed(literal);
    --depth_;
    return value;
  }
  if (text.Take(".")) return location_;
  if (text.Take("#")) return Digits(8);
  if (IsDigit(text.Peek())) return Digits(radix_);
  if (IsNameCharacter(text.Peek())) return Named();
  if (text.Take("\"") && !text.AtEnd() && text.rest().substr(0, 1).find_first_of("\r\n") != 0) {
    return {(text.Advance(1).front() & 0177) | 0200};  // A Teletype sets the eighth bit.
  }
  return ErrorAt(text.Here(), text.AtStatementEnd()
                                  ? "a value is missing"
                                  : "unexpected " + Quote(text.rest().substr(0, 1)));
}

// A literal's closing mark may be left out.
Value Pass::Enclosed(bool literal) {
  const bool page_zero = cursor().Advance(1) == "[";
  if (page_zero || literal) {
    const Word word = Instruction();
    cursor().Take(page_zero ? "]" : ")");
    return Literal(word, page_zero);
  }
  Value value = Expression(true);
  return cursor().Take(")") || !value.known ? value : ErrorAt(cursor().Here(), "a ')' is missing");
}

Value Pass::Digits(int radix) {
  const std::string_view digits = cursor().Run();
  int32_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, radix);
  if (error == std::errc() && end == digits.end() && number <= kLargestNumber) return {number};
  return ErrorAt(digits.data(),
                 Join({Quote(digits), " is not ", radix == 8 ? "an octal" : "a decimal",
                       " number of up to 24 bits"}));
}

Value Pass::Named() {
  const char* const place = cursor().Here();
  const std::string name = cursor().Name();
  if ((name == "DEF" || name == "FWD") && cursor().Take("(")) {
    const std::string subject = NeedName();
    if (!cursor().Take(")")) return ErrorAt(cursor().Here(), "a ')' is missing");
    const Symbol& symbol = Find(subject);
    return {Truth(name == "DEF" ? IsDefined(subject) : symbol.used_early && !symbol.value)};
  }
  if (const Mnemonic* mnemonic = MnemonicFor(name)) return {mnemonic->word};
  Symbol& symbol = Find(name);
  if (symbol.value) return *symbol.value;
  symbol.used_early = true;
  if (symbol.earlier) return *symbol.earlier;

  const Module* const module = frame().module;
  const bool imported =
      module != nullptr && module->links.contains(name) && !module->links.at(name).exported;
  if (imported && text_object_) return {0, kBase + name};
  if (module == nullptr && name.starts_with(kBase)) {
    return ErrorAt(place, Join({"undefined symbol ", Quote(name), ": no module exports ",
                                Quote(name.substr(1))}));
  }
  return ErrorAt(
      place, Join({"undefined symbol ", Quote(name), imported ? ": no module exports it" : ""}));
}

// The global AL is spelled RAL in an object, and must not be taken for the instruction, nor the
// instruction for it. Likewise SZA is the size of the common block ZA.
const Mnemonic* Pass::MnemonicFor(const std::string& name) {
  if (frame().module == nullptr) {
    return name.starts_with(kBase) || name.starts_with('S') ? nullptr : FindMnemonic(name);
  }
  const Symbol& symbol = Find(name);
  const bool redefined = symbol.value && !symbol.in_object && !symbol.exported;
  return redefined || frame().module->links.contains(name) ? nullptr : FindMnemonic(name);
}

bool Pass::IsDefined(const std::string& name) {
  return Find(name).value || MnemonicFor(name) != nullptr;
}

int32_t Pass::Number(const Value& value) {
  if (Moves(value)) Error("a number is needed here, not an address that is not yet known");
  return value.known ? value.offset : 0;
}

}  // namespace smith::pdp8
