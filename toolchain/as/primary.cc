// The operands of expressions.
#include <algorithm>
#include <utility>

#include "toolchain/as/expression.h"
#include "toolchain/as/instruction.h"
#include "toolchain/as/literals.h"

namespace smith {
namespace {

std::nullopt_t Refuse(Context& context, const char* at,
                      std::initializer_list<std::string_view> parts) {
  context.Error(at, Join(parts));
  return std::nullopt;
}

MaybeValue ParseModifier(Context& context, Cursor& cursor, Value value) {
  static constexpr std::pair<Key, Modifier> kModifiers[] = {
      {KeyOf("plt"), Modifier::kPlt},       {KeyOf("gotpcrel"), Modifier::kGotPcRel},
      {KeyOf("got"), Modifier::kGot},       {KeyOf("gotoff"), Modifier::kGotOff},
      {KeyOf("pltoff"), Modifier::kGotOff}, {KeyOf("gotplt"), Modifier::kGot}};
  static constexpr Key kThreadLocal[] = {KeyOf("tpoff"),    KeyOf("ntpoff"),    KeyOf("dtpoff"),
                                         KeyOf("gottpoff"), KeyOf("gotntpoff"), KeyOf("indntpoff"),
                                         KeyOf("tlsgd"),    KeyOf("tlsld"),     KeyOf("tlsldm"),
                                         KeyOf("tlsdesc"),  KeyOf("tlscall")};
  const char* const at = cursor.position();
  cursor.Skip();
  const Word word = cursor.TakeWord();
  for (const auto& [key, modifier] : kModifiers) {
    if (key != word.key) continue;
    value.modifier = modifier;
    return value;
  }
  if (std::ranges::contains(kThreadLocal, word.key)) {
    return Refuse(context, at, {"thread-local storage (TLS) is not supported: @", word.text});
  }
  return Refuse(context, at, {"unsupported modifier ", Quote(Join({"@", word.text}))});
}

// `1b` or `1f`, which has been taken.
MaybeValue ReferToNumbered(Context& context, std::string_view word) {
  context.read_symbol = true;
  const std::optional<uint32_t> number = LabelNumber(context, word.substr(0, word.size() - 1));
  if (!number) return std::nullopt;
  const SymbolId id = (word.back() | 0x20) == 'f' ? context.symbols.NextNumbered(*number)
                                                  : context.symbols.LastNumbered(*number);
  if (id != kNoSymbol) return context.symbols.Refer(id);
  return Refuse(context, word.data(), {"no label '", Decimal(*number), ":' comes before"});
}

MaybeValue ParseNumber(Context& context, Cursor& cursor) {
  const char* const start = cursor.position();
  uint64_t number = 0;
  std::string_view word;
  if (const char* const end = ScanPlainInteger(start, number)) {
    word = {start, end};
    cursor.MoveTo(end);
  } else {
    word = cursor.TakeName();
    const bool direction = (word.back() | 0x20) == 'b' || (word.back() | 0x20) == 'f';
    if (direction && word.find_first_not_of("0123456789") == word.size() - 1)
      return ReferToNumbered(context, word);
    const std::optional<Uint128> wide = IntegerOf(context, word);
    if (!wide) return std::nullopt;
    if (*wide > UINT64_MAX)
      return Refuse(context, start, {Quote(word), " does not fit in 64 bits"});
    number = *wide;
  }
  Value value = {.number = static_cast<int64_t>(number)};
  if (context.seam != nullptr) context.seam->OnNumber(context.site(), word, value.number);
  return value;
}

// Calls `parse` one level deeper.
template <typename Parse>
MaybeValue Nested(Context& context, const char* at, Parse parse) {
  if (!context.Enter(at)) return std::nullopt;
  const MaybeValue value = parse();
  context.Leave();
  return value;
}

// The operator, which has been taken, was at `at`.
MaybeValue ParseUnary(Context& context, Cursor& cursor, const char* at, char op) {
  const MaybeValue operand = Nested(context, at, [&] { return ParsePrimary(context, cursor); });
  if (!operand || op == '+') return operand;
  const uint64_t number = operand->number;
  if (operand->IsConstant()) {
    return Value{.number = static_cast<int64_t>(op == '-'   ? -number
                                                : op == '~' ? ~number
                                                            : number == 0)};
  }
  if (op == '-') return Combine(context, at, Operator::kSubtract, {}, *operand);
  if (op == '~') return Combine(context, at, Operator::kXor, *operand, {.number = -1});
  const MaybeValue zero = Combine(context, at, Operator::kEqual, *operand, {});
  return zero ? Combine(context, at, Operator::kAnd, *zero, {.number = 1}) : zero;
}

MaybeValue ParseBracketed(Context& context, Cursor& cursor, char closing) {
  const char* const at = cursor.position();
  cursor.Skip();
  const MaybeValue value = Nested(context, at, [&] { return ParseExpression(context, cursor); });
  if (!value || !context.Expect(cursor, closing)) return std::nullopt;
  return cursor.Peek() == '@' && !value->IsConstant() ? ParseModifier(context, cursor, *value)
                                                      : value;
}

// Intel syntax reserves some words, even in data.
MaybeValue ParseIntelWord(Context& context, Cursor& cursor) {
  static constexpr std::pair<uint64_t, int> kSizes[] = {
      {ShortKey("byte"), 1},     {ShortKey("word"), 2},    {ShortKey("dword"), 4},
      {ShortKey("fword"), 6},    {ShortKey("qword"), 8},   {ShortKey("mmword"), 8},
      {ShortKey("tbyte"), 10},   {ShortKey("oword"), 16},  {ShortKey("xmmword"), 16},
      {ShortKey("ymmword"), 32}, {ShortKey("zmmword"), 64}};
  const Word word = cursor.TakeWord();
  if (word.key.low == ShortKey("not")) return ParseUnary(context, cursor, word.text.data(), '~');
  if (word.key.low == ShortKey("offset")) {
    if (cursor.AcceptWord(KeyOf("flat")) && !context.Expect(cursor, ':')) return std::nullopt;
    return ParseUnary(context, cursor, word.text.data(), '+');
  }
  for (const auto& [key, size] : kSizes) {
    if (key == word.key.low) return Value{.number = size};
  }
  return ParseAfterName(context, cursor, word.text);
}

MaybeValue Reevaluate(Context& context, const char* at, std::string_view text) {
  if (!context.ChargeExpansion(text.size())) return std::nullopt;
  Cursor cursor(text);
  return Nested(context, at, [&] { return ParseExpression(context, cursor); });
}

// A register has no value, so `== REGISTER` or `!= REGISTER` must follow it.
MaybeValue CompareRegister(Context& context, Cursor& cursor, const Word& left) {
  const Infix infix = PeekInfix(context, cursor);
  if (infix.op != Operator::kEqual && infix.op != Operator::kNotEqual) {
    context.Expected(cursor, "== or != after a register");
    return std::nullopt;
  }
  cursor.Skip(infix.length);
  const Word right = TakeRegisterName(context, cursor);
  const char* const at = cursor.position();
  if (right.text.empty() && !Nested(context, at, [&] { return ParsePrimary(context, cursor); }))
    return std::nullopt;
  return Value{.number = (left.key == right.key) == (infix.op == Operator::kEqual) ? -1 : 0};
}

}  // namespace

Word TakeRegisterName(Context& context, Cursor& cursor) {
  if (cursor.Peek() != '%' && !cursor.AtName()) return {};
  Cursor ahead = cursor;
  const bool marked = ahead.Accept('%');
  const Word word = ahead.TakeWord();
  const bool named = (marked || context.dialect.bare_registers) && IsRegisterName(context, word);
  const Word name = named ? word : context.RegisterAlias(word.text);
  if (!name.text.empty()) cursor = ahead;
  return name;
}

MaybeValue ParseAfterName(Context& context, Cursor& cursor, std::string_view name) {
  context.read_symbol = true;
  if (name.size() == 1 && (name[0] == '.' || (name[0] == '$' && context.dialect.intel))) {
    return context.Here();
  }
  SymbolTable& symbols = context.symbols;
  const SymbolId id = symbols.Intern(name);
  if (symbols[id].marks & (kRegister | kReevaluated)) [[unlikely]] {
    if (symbols[id].marks & kReevaluated)
      return Reevaluate(context, name.data(), symbols.TextOf(id));
    return Refuse(context, name.data(), {Quote(name), " is a register, not a value"});
  }
  if (cursor.Peek() != '@') return symbols.Refer(id);
  symbols[id].marks |= kReferenced;
  return ParseModifier(context, cursor, {.symbol = id});
}

MaybeValue ParsePrimary(Context& context, Cursor& cursor) {
  if (cursor.AtDigit()) return ParseNumber(context, cursor);
  if (context.deciding) [[unlikely]] {
    const Word reg = TakeRegisterName(context, cursor);
    if (!reg.text.empty()) return CompareRegister(context, cursor, reg);
  }
  if (cursor.AtName()) {
    if (context.dialect.intel) return ParseIntelWord(context, cursor);
    return ParseAfterName(context, cursor, cursor.TakeName());
  }
  const char* const at = cursor.position();
  switch (*at) {
    case '-':
    case '+':
    case '~':
    case '!':
      cursor.Skip();
      return ParseUnary(context, cursor, at, *at);
    case '(':
      return ParseBracketed(context, cursor, ')');
    case '[':
      return ParseBracketed(context, cursor, ']');
    case '\'': {
      const std::optional<uint8_t> character = CharacterAt(at);
      if (!character) return Refuse(context, at, {"expected a character after the quote"});
      cursor.MoveTo(AfterQuoted(at));
      return Value{.number = *character};
    }
    case '"': {
      const std::string_view name = ParseName(context, cursor);
      return name.empty() ? std::nullopt : ParseAfterName(context, cursor, name);
    }
    default:
      context.Expected(cursor, "an expression");
      return std::nullopt;
  }
}

}  // namespace smith
