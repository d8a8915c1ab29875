// One pass over one file: the statement loop, and the state that directives keep between them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/as/context.h"
#include "toolchain/as/guesses.h"
#include "toolchain/as/macro_table.h"
#include "toolchain/as/memo.h"
#include "toolchain/smith.h"

namespace smith {

struct Directive;

// An .if whose .endif is still to come.
struct Conditional {
  Location location;
  bool had_else = false;
};

// A .size that is not yet a number.
struct PendingSize {
  SymbolId symbol;
  Value size;
  Location location;
};

// The last .loc: `view NAME` numbers those at one address.
struct View {
  SectionId section = kUndefined;
  uint64_t offset = 0;
  int64_t number = 0;
};

class Assembler : public Context {
 public:
  Assembler(Module& module, const Source& source, Diagnostics& diagnostics, Usage& usage,
            Seam* seam, const Options& options, Sources& sources, Guesses& guesses,
            MemoTable& memo_table);

  // Assembles the statements of the current text from `cursor` up to `end`.
  void Read(Cursor cursor, const char* end);

  // Assembles another text, less the padding at its end, then returns to the current one.
  void ReadText(const Text& inner, size_t padding = 0);

  // Passes over the rest of this statement and the following ones, unassembled, and stops after the
  // name of the next directive, which becomes the current statement. Null at the end of what is
  // being read.
  const Directive* SkipToDirective(Cursor& cursor);

  // True at the end of the statement, and false after an error otherwise.
  bool ExpectEnd(const Cursor& cursor) {
    return cursor.AtStatementEnd() || Expected(cursor, "the end of the statement");
  }

  // A guess at a value that is not yet a number, or an offset in the section `within`.
  Guess& GuessAt(const Value& value, SectionId within = kAbsolute);

  // False, after a fatal error, if there are too many guesses and pending sizes.
  bool CheckLateSizes();

  // Whether a conditional is open, and began in what is now being read.
  bool InConditional() const { return conditionals.size() > outer_conditionals_; }

  const Options& options;
  Sources& sources;
  Guesses& guesses;

  std::string_view directive;  // The name of the one being assembled.
  std::string scratch;
  MacroTable macros;
  Memo memo;
  std::vector<Conditional> conditionals;
  std::vector<SymbolId> local_commons;
  std::vector<SymbolId> weak_targets;  // Of .weakref.
  std::vector<PendingSize> sizes;
  View view;
  int include_depth = 0;
  int expansion_depth = 0;
  int64_t repeats = 1;  // The counts of the open .rept blocks, multiplied.

 private:
  bool Statement(Cursor& cursor);
  bool AfterWord(Cursor& cursor, const Word& first);
  bool WithoutWord(Cursor& cursor);
  bool RunDirective(Cursor& cursor, const Directive& found);
  bool Instruction(Cursor& cursor, const Word& first);
  void DefineLabel(std::string_view name, bool numbered);
  void AbsorbZeros();
  void ReportStop(const Cursor& cursor);

  const char* end_ = nullptr;
  size_t outer_conditionals_ = 0;
};

}  // namespace smith
