// The lexer: a position in a text that ends with a NUL. There is no token list.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "toolchain/as/key.h"
#include "toolchain/as/simd.h"

namespace smith {

enum CharClass : uint8_t {
  kBlank = 1,
  kNameStart = 2,
  kDigit = 4,
  kStatementEnd = 8,
  kOperatorStart = 16,
  kQuoteOrSlash = 32,
};

inline constexpr std::array<uint8_t, 256> kCharClasses = [] {
  std::array<uint8_t, 256> classes{};
  const auto mark = [&](std::string_view members, CharClass kind) {
    for (const char c : members) classes[c] |= kind;
  };
  mark(" \t\r\f\v", kBlank);
  mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.$", kNameStart);
  mark("0123456789", kDigit);
  mark({"\n;#\0", 4}, kStatementEnd);
  mark("*/%<>|!^&+-=", kOperatorStart);
  mark("\"'/", kQuoteOrSlash);
  for (int c = 128; c < 256; ++c) classes[c] = kNameStart;
  return classes;
}();

constexpr bool Is(char c, int classes) { return kCharClasses[static_cast<uint8_t>(c)] & classes; }
constexpr bool IsNamePart(char c) { return Is(c, kNameStart | kDigit); }

// kStatementEnd, of sixteen characters.
inline __m128i EndsStatement(__m128i text) {
  return Equal(text, '\n') | Equal(text, ';') | Equal(text, '#') | Equal(text, '\0');
}

// The end of the string or character constant whose opening quote is at `at`.
const char* AfterQuoted(const char* at);

struct Word {
  std::string_view text;
  Key key;
};

// Whatever takes a token also skips the blanks and /* comments */ after it, so Peek always shows
// the start of the next one. To look ahead, copy the cursor.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : end_(text.data() + text.size()) { MoveTo(text.data()); }

  // Field by field: a copy in one piece would wait for the last store to `at_`.
  Cursor(const Cursor& other) : at_(other.at_), end_(other.end_) {}
  Cursor& operator=(const Cursor&) = default;

  const char* position() const { return at_; }
  const char* end() const { return end_; }
  char Peek() const { return *at_; }
  char PeekSecond() const { return at_[1]; }  // Only if Peek is not NUL.
  bool AtName() const { return Is(*at_, kNameStart); }
  bool AtDigit() const { return Is(*at_, kDigit); }
  bool AtStatementEnd() const { return Is(*at_, kStatementEnd); }

  void MoveTo(const char* position) {
    while (Is(*position, kBlank)) ++position;
    if (*position == '/') [[unlikely]] {
      position = AfterComments(position, end_);
    }
    at_ = position;
  }
  void Skip(size_t count = 1) { MoveTo(at_ + count); }

  bool Accept(char c) {
    if (*at_ != c) return false;
    Skip();
    return true;
  }

  // The run of letters, digits, `_`, `.` and `$` that starts here, which may be empty.
  Word PeekWord() const {
    if (end_ - at_ < 16) [[unlikely]] {
      return PeekWordSlowly();
    }
    const __m128i text = Load16(at_);
    const size_t length = NameLength(text);
    if (length == 16) [[unlikely]] {
      return PeekWordSlowly();
    }
    const __m128i folded = (text | _mm_set1_epi8(0x20)) & LeadingOnes(length, 0);
    return {{at_, length}, {static_cast<uint64_t>(folded[0]), static_cast<uint64_t>(folded[1])}};
  }

  Word TakeWord() {
    const Word word = PeekWord();
    Skip(word.text.size());
    return word;
  }

  std::string_view TakeName() {
    const char* const start = at_;
    const char* const last = EndOfName();
    MoveTo(last);
    return {start, last};
  }

  // Takes the next word only if it is `keyword`, in any case.
  bool AcceptWord(Key keyword) {
    const Word word = PeekWord();
    if (word.key != keyword) return false;
    Skip(word.text.size());
    return true;
  }

  // Moves to the end of the statement, over any strings and comments, and gives what it passed.
  std::string_view TakeRest();

  // Moves to the end of the line, over whatever is there.
  void SkipLine();

  // At the start of a statement, a slash begins a comment, as `#` does anywhere.
  bool AtSlashComment() const { return *at_ == '/' && at_[1] != '*'; }

  // From the end of a statement to the start of the next. False at a NUL, which ends the text, and
  // at a comment that is never closed.
  bool NextStatement() {
    if (*at_ != '\n') [[unlikely]] {
      return NextStatementSlowly();
    }
    Skip();
    return true;
  }

 private:
  // How many of sixteen characters, from the first, are IsNamePart.
  static size_t NameLength(__m128i text) {
    const __m128i parts = Within(text | _mm_set1_epi8(0x20), 'a', 'z') | Within(text, '0', '9') |
                          Equal(text, '_') | Equal(text, '.') | Equal(text, '$') | text;
    return __builtin_ctz(~_mm_movemask_epi8(parts));
  }

  const char* EndOfName() const {
    const char* last = at_;
    for (; end_ - last >= 16; last += 16) {
      if (const size_t length = NameLength(Load16(last)); length < 16) return last + length;
    }
    while (IsNamePart(*last)) ++last;
    return last;
  }

  static const char* AfterComments(const char* at, const char* end);
  Word PeekWordSlowly() const;
  bool NextStatementSlowly();

  const char* at_;
  const char* end_;
};

}  // namespace smith
