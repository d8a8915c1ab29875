// Just enough of GNU as's syntax to tell statements, labels and names apart.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

struct StatementText {
  int line = 0;
  std::string_view whole_line;
  std::string text;  // One label with its colon, or one statement; trimmed, without comments.
};

// A C preprocessor's line marker comes as a statement that starts with '#'.
std::vector<StatementText> SplitStatements(std::string_view source);

struct Statement {
  enum class Kind : uint8_t {
    kOther,       // A directive that lays down no bytes.
    kContents,    // An instruction, data or a macro call.
    kFill,        // Alignment or reserved space.
    kSwitch,      // Changes the section or the mode.
    kLabel,       // Defines `name`.
    kAssignment,  // Defines `name` as `operands`.
    kCommon,      // Reserves `name`.
  };

  Kind kind = Kind::kContents;
  std::string keyword;  // The first word, in lower case.
  std::string name;
  std::string operands;

  // Whether what it has in quotes is data. Anywhere else, that may be a symbol's name.
  bool HoldsStrings() const {
    return keyword.starts_with(".asci") || keyword.starts_with(".string") || keyword == ".base64" ||
           keyword == ".incbin";
  }
  bool Aligns() const { return kind == Kind::kFill && keyword.contains("align"); }
};

Statement ParseStatement(std::string_view text);

// Such as 1f or 23b.
bool IsNumericLabel(std::string_view token);

// Whether the token starts with a letter, or with something else that may start a symbol's name.
bool IsName(std::string_view token);

// gcc's Intel syntax has every symbol's name in quotes. Any other token stays as it is.
std::string_view Unquoted(std::string_view token);

// Empty if there is none.
std::string_view FirstToken(std::string_view text);

// Names, numbers, strings and character constants whole, the rest a character at a time; no blanks.
std::vector<std::string_view> TokensOf(std::string_view text);

}  // namespace assay
