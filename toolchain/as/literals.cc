#include "toolchain/as/literals.h"

#include <algorithm>
#include <charconv>

namespace smith {
namespace {

// GNU as knows no \a or \e: any other letter stands for itself.
char EscapedLetter(char c) {
  constexpr std::string_view kLetters = "bfnrtv";
  const size_t index = kLetters.find(c);
  return index == std::string_view::npos ? c : "\b\f\n\r\t\v"[index];
}

// Takes what follows a backslash in a string.
char TakeEscape(const char*& at) {
  unsigned value = 0;
  if (Is(*at, kDigit)) {
    for (int i = 0; i < 3 && Is(*at, kDigit); ++i) value = value * 8 + (*at++ - '0');
  } else if ((*at | 0x20) == 'x') {
    while (DigitValue(*++at) < 16) value = value * 16 + DigitValue(*at);
  } else {
    return EscapedLetter(*at++);
  }
  return static_cast<char>(value);
}

bool EndsLine(char c) { return c == '\n' || c == '\0'; }

// Within a string: the next quote, backslash or end of the line.
const char* EndOfRun(const char* at, const char* end) {
  for (; end - at >= 16; at += 16) {
    const __m128i text = Load16(at);
    const __m128i stops = Equal(text, '"') | Equal(text, '\\') | Equal(text, '\n') | Equal(text, 0);
    if (const int bits = _mm_movemask_epi8(stops)) return at + __builtin_ctz(bits);
  }
  while (*at != '"' && *at != '\\' && !EndsLine(*at)) ++at;
  return at;
}

}  // namespace

std::optional<Uint128> IntegerOf(Reporter& reporter, std::string_view word) {
  unsigned radix = 10;
  size_t i = 0;
  if (word.size() > 1 && word[0] == '0') {
    const char letter = word[1] | 0x20;
    radix = letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
    if (radix != 8) i = 2;
  }
  const size_t first = i;
  Uint128 value = 0;
  for (; i < word.size() && DigitValue(word[i]) < radix; ++i) {
    if (__builtin_mul_overflow(value, radix, &value) ||
        __builtin_add_overflow(value, DigitValue(word[i]), &value)) {
      reporter.Error(word.data(), Join({Quote(word), " does not fit in 128 bits"}));
      return std::nullopt;
    }
  }
  // C's suffixes come with constants from headers, and mean nothing.
  if (i > first && word.find_first_not_of("uUlL", i) == std::string_view::npos) return value;
  reporter.Error(word.data(), Join({Quote(word), " is not a valid integer"}));
  return std::nullopt;
}

std::optional<uint32_t> LabelNumber(Reporter& reporter, std::string_view digits) {
  uint32_t number = 0;
  const char* const end = digits.data() + digits.size();
  const auto [last, error] = std::from_chars(digits.data(), end, number);
  if (last == end && error == std::errc()) return number;
  reporter.Error(digits.data(), Join({Quote(digits), " is neither a name nor a label's number"}));
  return std::nullopt;
}

std::optional<uint8_t> CharacterAt(const char* quote) {
  const bool escaped = quote[1] == '\\';
  const char c = quote[escaped ? 2 : 1];
  if (EndsLine(c)) return std::nullopt;
  return escaped ? EscapedLetter(c) : c;
}

std::string_view LeadingName(std::string_view text) {
  if (text.empty() || !Is(text[0], kNameStart)) return {};
  return {text.begin(), std::ranges::find_if_not(text, IsNamePart)};
}

bool ParseString(Reporter& reporter, Cursor& cursor, std::string& bytes) {
  if (cursor.Peek() != '"') return reporter.Expected(cursor, "a string");
  const char* at = cursor.position() + 1;
  for (;;) {
    const char* const run = at;
    at = EndOfRun(at, cursor.end());
    bytes.append(run, at - run);
    if (*at == '"') break;
    if (EndsLine(at[0]) || EndsLine(at[1])) {
      return reporter.Error(cursor.position(), "the string is not closed on its line");
    }
    bytes += TakeEscape(++at);
  }
  cursor.MoveTo(at + 1);
  return true;
}

std::string_view ParseName(Reporter& reporter, Cursor& cursor) {
  if (cursor.AtName()) return cursor.TakeName();
  const char* const quote = cursor.position();
  if (*quote == '"') {
    const std::string_view inside(quote + 1, AfterQuoted(quote));
    if (inside.size() > 1 && inside.find_first_of("\"\\") == inside.size() - 1 &&
        inside.back() == '"') {
      cursor.Skip(inside.size() + 1);
      return inside.substr(0, inside.size() - 1);
    }
  }
  reporter.Expected(cursor, "a name");
  return {};
}

}  // namespace smith
