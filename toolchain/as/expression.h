// GNU as's expressions. Whatever returns nothing here has already reported why.
#pragma once

#include <optional>

#include "toolchain/as/context.h"
#include "toolchain/as/cursor.h"
#include "toolchain/as/literals.h"
#include "toolchain/as/value.h"

namespace smith {

// A whole expression, in the context's syntax. It stops before whatever cannot continue it, such as
// `,` or `(`. A name that is already a number, and the difference of two labels already seen in one
// section, come back as constants.
MaybeValue ParseAnyExpression(Context& context, Cursor& cursor);

// Most expressions are a lone integer. Nothing, and no report, for any other.
inline MaybeValue TakeLoneInteger(const Context& context, Cursor& cursor) {
  const bool negative = cursor.Peek() == '-';
  uint64_t number = 0;
  const char* const end = ScanPlainInteger(cursor.position() + negative, number);
  if (end == nullptr || Is(*end, kBlank | kOperatorStart) || context.seam != nullptr) {
    return std::nullopt;
  }
  cursor.MoveTo(end);
  return Value{static_cast<int64_t>(negative ? -number : number)};
}

inline MaybeValue ParseExpression(Context& context, Cursor& cursor) {
  const MaybeValue lone = TakeLoneInteger(context, cursor);
  return lone ? lone : ParseAnyExpression(context, cursor);
}

// An expression whose value must be a number by now. As in GNU as, `==` and `!=` here also compare
// registers, and what is not known to be equal is unequal: `.if UNDEFINED == 1` is false.
std::optional<int64_t> ParseConstant(Context& context, Cursor& cursor);

// If a register or an alias of one comes next, takes it and gives its name, without `%`.
Word TakeRegisterName(Context& context, Cursor& cursor);

// The pieces of ParseExpression, for Intel operands, where registers and brackets mix with them.

// A number, character, name, quoted name, `.`, `1f` or `1b` (Intel: `$`), with any @modifier; or a
// whole expression in parentheses; or one of these after unary operators.
MaybeValue ParsePrimary(Context& context, Cursor& cursor);

// The value of a name that the caller has just taken from the cursor, with any @modifier.
MaybeValue ParseAfterName(Context& context, Cursor& cursor, std::string_view name);

struct Infix {
  Operator op = Operator::kNone;
  int rank = 0;  // Higher binds tighter; all group to the left. 0 with kNone.
  size_t length = 0;
};

// The binary operator that comes next, if any; in Intel syntax also `shl`, `and`, `eq` and the
// like.
Infix FindInfix(Context& context, const Cursor& cursor);
inline Infix PeekInfix(Context& context, const Cursor& cursor) {
  return Is(cursor.Peek(), kOperatorStart | kNameStart) ? FindInfix(context, cursor) : Infix{};
}

// `at` is where to report an error. -x is 0 - x, ~x is x ^ -1.
MaybeValue Combine(Context& context, const char* at, Operator op, Value left, Value right);

}  // namespace smith
