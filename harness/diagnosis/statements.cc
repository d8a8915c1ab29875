#include "harness/diagnosis/statements.h"

#include <algorithm>
#include <cctype>
#include <map>

namespace assay {
namespace {

using Kind = Statement::Kind;

constexpr std::string_view kBlanks = " \t\r\f";

bool IsNameCharacter(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) || byte >= 0x80 || byte == '_' || byte == '.' || byte == '$';
}

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

size_t NameLength(std::string_view text) {
  return std::ranges::find_if_not(text, IsNameCharacter) - text.begin();
}

// Of the string or character constant that starts `text`; else 1.
size_t QuotedLength(std::string_view text) {
  size_t length = 1;
  if (text[0] == '\'') {
    length += text.starts_with("'\\") ? 2 : 1;
    if (length < text.size() && text[length] == '\'') ++length;
  } else if (text[0] == '"') {
    while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
    ++length;
  }
  return std::min(length, text.size());
}

bool IsOneWord(std::string_view text) {
  return text.find_first_of(kBlanks) == text.npos || (text[0] == '"' && FirstToken(text) == text);
}

bool IsLineMarker(std::string_view line) {
  return line.starts_with("# ") && line.size() > 2 && std::isdigit(line[2]) && line.contains('"');
}

Kind KindOfDirective(const std::string& keyword) {
  static const std::map<std::string_view, Kind> kKinds = [] {
    std::map<std::string_view, Kind> kinds;
    const auto add = [&](Kind kind, std::string_view names) {
      for (const std::string_view name : TokensOf(names)) kinds[name] = kind;
    };
    add(Kind::kContents,
        ".byte .word .short .hword .value .2byte .int .long .4byte .quad .8byte .octa "
        ".ascii .asciz .base64 "
        ".string .string8 .string16 .string32 .string64 .float .single .double .tfloat .ffloat "
        ".dfloat .hfloat .bfloat16 .uleb128 .sleb128 .incbin .dc .dc.a .dc.b .dc.w .dc.l .dc.s "
        ".dc.d .dc.x");
    add(Kind::kFill,
        ".zero .skip .space .fill .org .nop .nops .align .balign .balignw .balignl .p2align "
        ".p2alignw .p2alignl .ds .ds.b .ds.w .ds.l .dcb .dcb.b .dcb.w .dcb.l");
    add(Kind::kSwitch,
        ".text .data .bss .section .subsection .pushsection .popsection .previous .struct .end "
        ".code16 .code16gcc .code32 .code64");
    add(Kind::kAssignment, ".set .equ .equiv .eqv");
    add(Kind::kCommon, ".comm .lcomm");
    return kinds;
  }();
  const auto kind = kKinds.find(keyword);
  return kind == kKinds.end() ? Kind::kOther : kind->second;
}

}  // namespace

std::vector<StatementText> SplitStatements(std::string_view source) {
  if (source.starts_with("\xef\xbb\xbf")) source.remove_prefix(3);
  std::vector<StatementText> statements;
  bool in_comment = false;
  for (int number = 1; !source.empty(); ++number) {
    const std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    std::string text;
    const auto flush = [&] {
      if (!Trimmed(text).empty()) statements.push_back({number, line, std::string(Trimmed(text))});
      text.clear();
    };
    if (!in_comment && IsLineMarker(line)) text = line;

    for (std::string_view rest = line; !rest.empty();) {
      size_t length = QuotedLength(rest);
      if (in_comment || rest.starts_with("/*")) {
        const size_t end = rest.find("*/", in_comment ? 0 : 2);
        in_comment = end == rest.npos;
        length = in_comment ? rest.size() : end + 2;
      } else if (rest[0] == '#' || (rest[0] == '/' && Trimmed(text).empty())) {
        break;
      } else if (rest[0] == ';') {
        flush();
      } else {
        const std::string_view word = Trimmed(text);
        const bool label = rest[0] == ':' && IsOneWord(word);
        if (label) text = std::string(word);
        text += rest.substr(0, length);
        if (label) flush();
      }
      rest.remove_prefix(length);
    }
    flush();
  }
  return statements;
}

Statement ParseStatement(std::string_view text) {
  text = Trimmed(text);
  const std::string_view word = text.substr(0, NameLength(text));
  Statement statement{.keyword = std::string(word),
                      .operands = std::string(Trimmed(text.substr(word.size())))};
  for (char& letter : statement.keyword) letter = std::tolower(static_cast<unsigned char>(letter));
  std::string& operands = statement.operands;
  if (text.ends_with(':') && IsOneWord(text.substr(0, text.size() - 1))) {
    statement.kind = Kind::kLabel;
    statement.name = Unquoted(text.substr(0, text.size() - 1));
  } else if (operands.starts_with('=')) {
    statement.kind = word == "." ? Kind::kFill : Kind::kAssignment;
    statement.name = word;
  } else if (word.starts_with('.')) {
    statement.kind = KindOfDirective(statement.keyword);
    if (statement.kind == Kind::kAssignment || statement.kind == Kind::kCommon) {
      statement.name = operands.starts_with('"')
                           ? Unquoted(FirstToken(operands))
                           : operands.substr(0, operands.find_first_of(", \t"));
      operands.erase(0, operands.find(',') + 1);
    }
  }
  return statement;
}

bool IsNumericLabel(std::string_view token) {
  return token.size() > 1 && token.find_first_not_of("0123456789") == token.size() - 1 &&
         (token.ends_with('f') || token.ends_with('b'));
}

bool IsName(std::string_view token) {
  return !token.empty() && IsNameCharacter(token[0]) && token[0] != '$' &&
         (token[0] < '0' || token[0] > '9');
}

std::string_view Unquoted(std::string_view token) {
  const bool quoted = token.size() > 2 && token.starts_with('"') && token.ends_with('"');
  return quoted ? token.substr(1, token.size() - 2) : token;
}

std::string_view FirstToken(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  if (text.empty()) return text;
  return text.substr(
      0, text[0] != '$' && IsNameCharacter(text[0]) ? NameLength(text) : QuotedLength(text));
}

std::vector<std::string_view> TokensOf(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (std::string_view token; !(token = FirstToken(text)).empty();) {
    tokens.push_back(token);
    text.remove_prefix(token.end() - text.begin());
  }
  return tokens;
}

}  // namespace assay
