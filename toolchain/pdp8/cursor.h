// A place in a text, and the words and marks that follow it.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace smith::pdp8 {

inline bool IsNameCharacter(char c) { return std::isalnum(static_cast<uint8_t>(c)) || c == '_'; }
inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// Old files hold form feeds, and may end with a Ctrl-Z.
inline bool IsBlank(char c) { return std::string_view(" \t\r\f\x1a").contains(c); }

inline std::string UpperCase(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = std::toupper(static_cast<uint8_t>(c));
  return upper;
}

class Cursor {
 public:
  Cursor() = default;
  explicit Cursor(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  bool AtEnd() const { return rest_.empty(); }

  // The next mark; the text's end reads as a line's.
  char Peek() {
    while (!rest_.empty() && IsBlank(rest_.front())) rest_.remove_prefix(1);
    return rest_.empty() ? '\n' : rest_.front();
  }

  const char* Here() {
    Peek();
    return rest_.data();
  }

  bool At(std::string_view marks) { return marks.contains(Peek()); }
  bool AtStatementEnd() { return At("\n;/>$"); }

  std::string_view Advance(size_t count) {
    const std::string_view passed = rest_.substr(0, count);
    rest_.remove_prefix(passed.size());
    return passed;
  }

  bool Take(std::string_view mark) {
    Peek();
    return rest_.starts_with(mark) && !Advance(mark.size()).empty();
  }

  // Letters and digits, from exactly here.
  std::string_view Run() {
    return Advance(std::ranges::find_if_not(rest_, IsNameCharacter) - rest_.begin());
  }

  // In capitals. Empty if no name follows.
  std::string Name() { return IsDigit(Peek()) ? "" : UpperCase(Run()); }

  // Up to the line's end, which stays.
  std::string_view RestOfLine() { return Advance(rest_.find('\n')); }

  // One character, or a quotation mark and the character that it quotes.
  void SkipCharacter() { Advance(rest_.starts_with('"') && !rest_.starts_with("\"\n") ? 2 : 1); }

  void SkipStatement() {
    while (!At("\n;/")) SkipCharacter();
  }

 private:
  std::string_view rest_;
};

}  // namespace smith::pdp8
