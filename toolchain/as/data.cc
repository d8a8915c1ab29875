// Directives that spell out bytes.
#include <algorithm>
#include <cstring>

#include "toolchain/as/base64.h"
#include "toolchain/as/directives.h"
#include "toolchain/as/expression.h"
#include "toolchain/as/floats.h"
#include "toolchain/as/literals.h"

namespace smith {
namespace {

// Appends as.scratch, which holds the bytes of the operand that began at `start`.
bool AppendOperand(Assembler& as, const char* start, const Cursor& cursor) {
  if (as.seam != nullptr)
    as.seam->OnData(as.site(), as.directive, {start, cursor.position()}, as.scratch);
  std::ranges::copy(as.scratch, reinterpret_cast<char*>(as.Reserve(as.scratch.size())));
  as.Commit(as.scratch.size());
  return true;
}

// For a list, perhaps empty, of operands that `parse` turns into bytes in as.scratch.
template <typename Parse>
bool AppendEach(Assembler& as, Cursor& cursor, Parse parse) {
  return cursor.AtStatementEnd() || ForEachOperand(cursor, [&] {
           const char* const start = cursor.position();
           as.scratch.clear();
           return parse(as.scratch) && AppendOperand(as, start, cursor);
         });
}

bool AppendInteger(Assembler& as, Cursor& cursor, FixupKind kind) {
  const char* const start = cursor.position();
  const MaybeValue value = ParseExpression(as, cursor);
  if (!value) return false;
  int64_t number = 0;
  if (value->IsConstant()) {
    number = value->number;
    if (!FitsWidth(number, kind.width)) return RefuseWidth(as, start, number, kind.width);
    if (as.seam != nullptr) {
      as.scratch.assign(reinterpret_cast<const char*>(&number), kind.width);
      return AppendOperand(as, start, cursor);
    }
  } else {
    as.AddFixup(0, *value, kind);
  }
  std::memcpy(as.Reserve(sizeof(number)), &number, sizeof(number));
  as.Commit(kind.width);
  return true;
}

// Whether the operand is just an integer of `digits` characters or more, perhaps negated. Only such
// a one can have more than 64 bits.
bool AtLongLiteral(Cursor cursor, size_t digits) {
  cursor.Accept('-');
  return cursor.AtDigit() && cursor.TakeName().size() >= digits &&
         (cursor.AtStatementEnd() || cursor.Peek() == ',');
}

std::optional<Uint128> ParseLongLiteral(Assembler& as, Cursor& cursor) {
  const bool negative = cursor.Accept('-');
  const std::optional<Uint128> number = IntegerOf(as, cursor.TakeName());
  return number && negative ? -*number : number;
}

__extension__ using Int128 = __int128;

void EncodeLeb128(Int128 number, bool is_signed, size_t least_length, std::string& bytes) {
  if (number < 0 && !is_signed) number = static_cast<uint64_t>(number);
  for (bool more = true; more;) {
    const int low = static_cast<int>(number & 0x7f);
    number >>= 7;
    more = number != (is_signed && (low & 0x40) ? -1 : 0) || bytes.size() + 1 < least_length;
    bytes += static_cast<char>(more ? low | 0x80 : low);
  }
}

}  // namespace

bool RefuseWidth(Assembler& as, const char* at, int64_t number, int width) {
  return as.Error(
      at, Join({"the value ", Decimal(number), " does not fit in ", Decimal(width * 8), " bits"}));
}

bool Integers(Assembler& as, Cursor& cursor, int width) {
  FixupKind kind = {.width = static_cast<uint8_t>(width)};
  if (width == kAddressWidth) kind.width = as.dialect.elf32 ? 4 : 8;
  // In a 64-bit program, an address in 32 bits is one that is to be zero-extended.
  if (width == 4 && !as.dialect.elf32) kind.range = Range::kUnsigned;
  if (width == kSignedLong) kind = {.width = 4, .range = Range::kSigned};
  return cursor.AtStatementEnd() ||
         ForEachOperand(cursor, [&] { return AppendInteger(as, cursor, kind); });
}

bool Octas(Assembler& as, Cursor& cursor, int /*argument*/) {
  return AppendEach(as, cursor, [&](std::string& bytes) {
    // As in GNU as, anything but a literal is extended with zeros.
    std::optional<Uint128> number;
    if (AtLongLiteral(cursor, 1)) {
      number = ParseLongLiteral(as, cursor);
    } else {
      number = std::optional<uint64_t>(ParseConstant(as, cursor));
    }
    if (number) bytes.assign(reinterpret_cast<const char*>(&*number), sizeof(*number));
    return number.has_value();
  });
}

bool Floats(Assembler& as, Cursor& cursor, int format) {
  return AppendEach(as, cursor, [&](std::string& bytes) {
    uint64_t steps = 0;
    if (!ParseFloat(as, cursor, static_cast<FloatFormat>(format), bytes, steps)) return false;
    // A short text can be slow to convert, so its length alone would let a runaway go on.
    return as.expansion_depth + as.include_depth == 0 || steps == 0 || as.ChargeExpansion(steps);
  });
}

bool Strings(Assembler& as, Cursor& cursor, int width) {
  return AppendEach(as, cursor, [&](std::string& bytes) {
    do {
      if (!ParseString(as, cursor, bytes)) return false;
    } while (cursor.Peek() == '"');
    if (width > 0) bytes += '\0';
    if (width > 1) {
      std::string wide(bytes.size() * width, '\0');
      for (size_t i = 0; i < bytes.size(); ++i) wide[i * width] = bytes[i];
      bytes = std::move(wide);
    }
    return true;
  });
}

bool Base64(Assembler& as, Cursor& cursor, int /*argument*/) {
  if (cursor.AtStatementEnd()) return as.Expected(cursor, "a string");
  return AppendEach(as, cursor, [&](std::string& bytes) {
    const char* const at = cursor.position();
    std::string text;
    if (!ParseString(as, cursor, text)) return false;
    return DecodeBase64(text, bytes) ||
           as.Error(at, "this is not base64, in groups of four characters");
  });
}

bool Leb128s(Assembler& as, Cursor& cursor, int is_signed) {
  // With alignment after it, a longer form can make its own value smaller, and back, for ever. So
  // after some passes no form shrinks.
  constexpr int kFreePasses = 4;
  return AppendEach(as, cursor, [&](std::string& bytes) {
    if (AtLongLiteral(cursor, sizeof("0x8000000000000000") - 1)) {
      const char* const at = cursor.position();
      const std::optional<Uint128> number = ParseLongLiteral(as, cursor);
      if (number && *at != '-' && static_cast<Int128>(*number) < 0)
        return as.Error(at, "the value does not fit in 127 bits");
      if (number) EncodeLeb128(static_cast<Int128>(*number), is_signed, 0, bytes);
      return number.has_value();
    }
    const MaybeValue value = ParseExpression(as, cursor);
    if (!value) return false;
    if (value->IsConstant()) {
      EncodeLeb128(value->number, is_signed, 0, bytes);
    } else {
      Guess& guess = as.GuessAt(*value);
      EncodeLeb128(guess.number, is_signed, as.guesses.pass() > kFreePasses ? guess.length : 0,
                   bytes);
      guess.length = bytes.size();
    }
    return true;
  });
}

}  // namespace smith
