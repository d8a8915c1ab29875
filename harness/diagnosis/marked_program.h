// A program with a symbol before each statement, so that an image of it shows where each one went.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/diagnosis/statements.h"
#include "harness/pipeline/program.h"

namespace assay {

struct SourceLine {
  Statement statement;  // One of those on the line, as written.
  size_t unit = 0;      // Which of the job's sources it is assembled with.
  std::string file;
  int line = 0;
  std::string text;
  bool in_body = false;       // Of a macro or a repetition.
  bool intel = false;         // Its syntax.
  bool ends_macro = false;    // It stands for whatever follows the call, up to the next mark.
  std::string compiled_from;  // "FILE:LINE", if the compiler said so with .loc.
};

struct MarkedProgram {
  Program program;
  std::vector<SourceLine> lines;
};

// With `quote`, a mark in a macro also holds its statement as expanded. Some arguments break that.
Result<MarkedProgram> MarkStatements(const Program& program, bool quote);

struct StatementMark {
  size_t line = 0;
  size_t order = 0;  // Rises as its unit is assembled.
  std::string_view quoted;
};

// Nothing unless the symbol is a mark.
std::optional<StatementMark> MarkNamed(std::string_view symbol);

}  // namespace assay
