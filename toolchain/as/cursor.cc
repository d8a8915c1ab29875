#include "toolchain/as/cursor.h"

#include <cstring>

namespace smith {
namespace {

// Each takes the opening quote. A line's end stops them, and the parser reports that.
const char* AfterString(const char* at) {
  for (++at; *at != '\n' && *at != '\0'; ++at) {
    if (*at == '"') return at + 1;
    if (*at == '\\' && (at[1] == '"' || at[1] == '\\')) ++at;
  }
  return at;
}

const char* AfterCharacter(const char* at) {
  ++at;
  if (*at == '\\') ++at;
  if (*at != '\n' && *at != '\0') ++at;
  return *at == '\'' ? at + 1 : at;
}

// To the next character that is kStatementEnd or kQuoteOrSlash.
const char* SkipOrdinary(const char* at, const char* end) {
  for (; end - at >= 16; at += 16) {
    const __m128i text = Load16(at);
    const __m128i stops =
        EndsStatement(text) | Equal(text, '"') | Equal(text, '\'') | Equal(text, '/');
    if (const int bits = _mm_movemask_epi8(stops)) return at + __builtin_ctz(bits);
  }
  while (!Is(*at, kStatementEnd | kQuoteOrSlash)) ++at;
  return at;
}

}  // namespace

const char* AfterQuoted(const char* at) {
  return *at == '"' ? AfterString(at) : AfterCharacter(at);
}

// A comment that never ends is left in place, for the statement loop to report.
const char* Cursor::AfterComments(const char* at, const char* end) {
  while (at[0] == '/' && at[1] == '*') {
    const size_t length = std::string_view(at, end).find("*/", 2);
    if (length == std::string_view::npos) break;
    at += length + 2;
    while (Is(*at, kBlank)) ++at;
  }
  return at;
}

Word Cursor::PeekWordSlowly() const {
  const std::string_view text(at_, EndOfName());
  return {text, KeyOf(text)};
}

std::string_view Cursor::TakeRest() {
  const char* const start = at_;
  const char* at = at_;
  for (;;) {
    at = SkipOrdinary(at, end_);
    if (Is(*at, kStatementEnd)) break;
    if (*at != '/') {
      at = AfterQuoted(at);
    } else if (at[1] != '*') {
      ++at;
    } else if (const char* after = AfterComments(at, end_); after != at) {
      at = after;
    } else {
      break;
    }
  }
  at_ = at;
  while (at != start && Is(at[-1], kBlank)) --at;
  return {start, at};
}

void Cursor::SkipLine() {
  const void* line_end = std::memchr(at_, '\n', end_ - at_);
  at_ = line_end != nullptr ? static_cast<const char*>(line_end) : end_;
}

bool Cursor::NextStatementSlowly() {
  if (*at_ == '#') SkipLine();
  if (*at_ != '\n' && *at_ != ';') return false;
  Skip();
  return true;
}

}  // namespace smith
