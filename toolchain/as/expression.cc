#include "toolchain/as/expression.h"

#include <utility>

#include "toolchain/as/arithmetic.h"
#include "toolchain/as/literals.h"

namespace smith {
namespace {

// Unlike C's: shifts bind like multiplication, and bitwise operators tighter than addition.
int RankOf(Operator op) {
  if (op <= Operator::kShiftRight) return 6;
  if (op <= Operator::kAnd) return 5;
  if (op <= Operator::kSubtract) return 4;
  if (op <= Operator::kGreaterOrEqual) return 3;
  return op == Operator::kLogicalAnd ? 2 : 1;
}

std::pair<Operator, size_t> PunctuationOperator(char first, char second) {
  using enum Operator;
  switch (first) {
    case '+':
      return {kAdd, 1};
    case '-':
      return {kSubtract, 1};
    case '*':
      return {kMultiply, 1};
    case '/':
      return {second == '*' ? kNone : kDivide, 1};
    case '%':
      return {kRemainder, 1};
    case '^':
      return {kXor, 1};
    case '=':
      return {second == '=' ? kEqual : kNone, 2};
    case '&':
      return second == '&' ? std::pair(kLogicalAnd, 2) : std::pair(kAnd, 1);
    case '|':
      return second == '|' ? std::pair(kLogicalOr, 2) : std::pair(kOr, 1);
    case '!':
      if (second == '!') return {kXor, 2};
      return second == '=' ? std::pair(kNotEqual, 2) : std::pair(kOrNot, 1);
    case '<':
      if (second == '<') return {kShiftLeft, 2};
      if (second == '>') return {kNotEqual, 2};
      return second == '=' ? std::pair(kLessOrEqual, 2) : std::pair(kLess, 1);
    case '>':
      if (second == '>') return {kShiftRight, 2};
      return second == '=' ? std::pair(kGreaterOrEqual, 2) : std::pair(kGreater, 1);
    default:
      return {kNone, 0};
  }
}

std::pair<Operator, size_t> IntelOperator(const Word& word) {
  using enum Operator;
  static constexpr std::pair<uint64_t, Operator> kWords[] = {
      {ShortKey("mod"), kRemainder},  {ShortKey("shl"), kShiftLeft},
      {ShortKey("shr"), kShiftRight}, {ShortKey("or"), kOr},
      {ShortKey("xor"), kXor},        {ShortKey("and"), kAnd},
      {ShortKey("eq"), kEqual},       {ShortKey("ne"), kNotEqual},
      {ShortKey("lt"), kLess},        {ShortKey("le"), kLessOrEqual},
      {ShortKey("gt"), kGreater},     {ShortKey("ge"), kGreaterOrEqual}};
  for (const auto& [key, op] : kWords) {
    if (key == word.key.low) return {op, word.text.size()};
  }
  return {kNone, 0};
}

Term KnownByNow(Context& context, const Value& value) {
  context.symbols.calculations.Attempt(value.symbol, true);
  return context.symbols.calculations.TermOf(value);
}

// Continues after `left` with the operators that bind tighter than `rank`.
MaybeValue ParseOperators(Context& context, Cursor& cursor, MaybeValue left, int rank) {
  for (Infix infix; left && (infix = PeekInfix(context, cursor)).rank > rank;) {
    const char* const at = cursor.position();
    cursor.Skip(infix.length);
    const MaybeValue right =
        ParseOperators(context, cursor, ParsePrimary(context, cursor), infix.rank);
    if (!right) return std::nullopt;
    left = Combine(context, at, infix.op, *left, *right);
  }
  return left;
}

}  // namespace

Infix FindInfix(Context& context, const Cursor& cursor) {
  if (cursor.AtName() && !context.dialect.intel) return {};
  const auto [op, length] = cursor.AtName()
                                ? IntelOperator(cursor.PeekWord())
                                : PunctuationOperator(cursor.Peek(), cursor.PeekSecond());
  if (op == Operator::kNone) return {};
  Infix infix = {op, RankOf(op), length};
  if (context.seam != nullptr) context.seam->OnOperator(context.site(), op, infix.rank);
  return infix;
}

MaybeValue Combine(Context& context, const char* at, Operator op, Value left, Value right) {
  const Buffer<Symbol>& symbols = context.module.symbols;
  std::optional<Term> result = Reduce(symbols, op, Term{left}, Term{right});
  if (left.IsConstant() && right.IsConstant()) {
    if (!result) {
      context.Error(at, WhyNotReduced(symbols, op, Term{left}, Term{right}));
      return std::nullopt;
    }
    if (context.seam != nullptr) {
      context.seam->OnFold(context.site(), op, left.number, right.number, result->number);
    }
  }
  if (result && result->minus == kNoSymbol) return static_cast<const Value&>(*result);
  if (context.deciding && (op == Operator::kEqual || op == Operator::kNotEqual)) {
    result = Reduce(symbols, op, KnownByNow(context, left), KnownByNow(context, right));
    return Value{.number = result ? result->number : op == Operator::kEqual ? 0 : -1};
  }
  const SymbolId later = context.symbols.AddNameless();
  context.symbols.calculations.Define(later, op, left, right, context.location());
  return Value{.symbol = later};
}

MaybeValue ParseAnyExpression(Context& context, Cursor& cursor) {
  MaybeValue value = ParsePrimary(context, cursor);
  if (Is(cursor.Peek(), kOperatorStart | kNameStart))
    value = ParseOperators(context, cursor, value, 0);
  return value;
}

std::optional<int64_t> ParseConstant(Context& context, Cursor& cursor) {
  if (const MaybeValue lone = TakeLoneInteger(context, cursor)) return lone->number;
  const char* const at = cursor.position();
  context.deciding = true;
  const MaybeValue value = ParseAnyExpression(context, cursor);
  context.deciding = false;
  if (!value) return std::nullopt;
  if (value->IsConstant()) return value->number;
  const Term term = KnownByNow(context, *value);
  if (term.IsNumber()) return term.number;
  context.Error(at, "expected a number that is known by this point in the file");
  return std::nullopt;
}

}  // namespace smith
