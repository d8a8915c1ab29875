#include "toolchain/as/assembler.h"

#include <algorithm>
#include <utility>

#include "toolchain/as/directives.h"
#include "toolchain/as/instruction.h"
#include "toolchain/as/literals.h"

namespace smith {
namespace {

constexpr std::string_view kOpenComment = "this comment is never closed";

}  // namespace

Assembler::Assembler(Module& module, const Source& source, Diagnostics& diagnostics, Usage& usage,
                     Seam* seam, const Options& options, Sources& sources, Guesses& guesses,
                     MemoTable& memo_table)
    : Context(module, source, diagnostics, usage, seam),
      options(options),
      sources(sources),
      guesses(guesses),
      memo(*this, memo_table) {
  dialect = {.bits = options.elf32 ? 32 : 64, .elf32 = options.elf32};
  memo.NoteDialect();
}

void Assembler::Read(Cursor cursor, const char* end) {
  const char* const outer_statement = statement;
  const char* const outer_end = std::exchange(end_, end);
  const size_t outer_conditionals = std::exchange(outer_conditionals_, conditionals.size());

  while (stop == Stop::kNothing) {
    cursor.MoveTo(memo.Recall(cursor.position(), end));
    if (cursor.position() >= end) break;
    statement = cursor.position();
    if (!Statement(cursor)) continue;
    if (sections.current().type == SHT_NOBITS) AbsorbZeros();
    if (!cursor.NextStatement()) ReportStop(cursor);
  }

  if (InConditional() && stop == Stop::kNothing) {
    diagnostics.Error(conditionals.back().location, "this conditional has no .endif");
  }
  conditionals.resize(std::exchange(outer_conditionals_, outer_conditionals));
  end_ = outer_end;
  statement = outer_statement;
}

void Assembler::ReadText(const Text& inner, size_t padding) {
  const Text outer = std::exchange(text, inner);
  Read(Cursor(inner.bytes), inner.bytes.data() + inner.bytes.size() - padding);
  text = outer;
}

// False after a label, if the statement goes on.
[[gnu::always_inline]] inline bool Assembler::Statement(Cursor& cursor) {
  if (seam != nullptr) statement_offset = sections.current().size();
  Word first = cursor.TakeWord();
  bool done = false;
  if (first.text.empty() && *statement != '"') {
    done = WithoutWord(cursor);
  } else {
    if (first.text.empty()) first.text = ParseName(*this, cursor);
    if (!first.text.empty() && cursor.Accept(':')) {
      DefineLabel(first.text, Is(*statement, kDigit));
      return cursor.AtStatementEnd();
    }
    done = !first.text.empty() && AfterWord(cursor, first);
  }
  if (!done || stop != Stop::kNothing || !ExpectEnd(cursor)) cursor.TakeRest();
  return true;
}

inline bool Assembler::AfterWord(Cursor& cursor, const Word& first) {
  if (cursor.Accept('=')) {
    const bool twice = cursor.Accept('=');
    return AssignName(*this, cursor, first.text, twice ? kReevaluated : kVariable);
  }
  const bool dotted = first.text[0] == '.';
  if (const Directive* found = dotted ? FindDirective(first) : nullptr)
    return RunDirective(cursor, *found);
  if (Macro* macro = macros.empty() ? nullptr : macros.Find(first))
    return InvokeMacro(*this, cursor, *macro);
  if (dotted)
    return Error(statement, Join({"unknown or unsupported directive ", Quote(first.text)}));
  return Instruction(cursor, first);
}

bool Assembler::WithoutWord(Cursor& cursor) {
  if (cursor.AtStatementEnd()) return true;
  if (cursor.AtSlashComment()) {
    cursor.SkipLine();
    return true;
  }
  if (cursor.Peek() == '{') return Instruction(cursor, cursor.PeekWord());
  if (cursor.Peek() == '/') return Fatal(statement, std::string(kOpenComment));
  return Expected(cursor, "a label, a directive or an instruction");
}

bool Assembler::RunDirective(Cursor& cursor, const Directive& found) {
  directive = found.name;
  const Memo::Start start = memo.Begin();
  if (!found.assemble(*this, cursor, found.argument)) return false;
  const bool only_appends =
      found.assemble == Metadata || found.assemble == Integers || found.assemble == Leb128s;
  if (only_appends) memo.Remember(start, cursor);
  return true;
}

bool Assembler::Instruction(Cursor& cursor, const Word& first) {
  const Memo::Start start = memo.Begin();
  if (!(dialect.intel ? AssembleIntel(*this, cursor, first) : AssembleAtt(*this, cursor, first)))
    return false;
  memo.Remember(start, cursor);
  return true;
}

void Assembler::DefineLabel(std::string_view name, bool numbered) {
  SymbolId id = kNoSymbol;
  if (!numbered) {
    id = symbols.ClaimLabel(name, sections.current_id(), sections.current().size());
  } else if (const std::optional<uint32_t> number = LabelNumber(*this, name)) {
    id = symbols.ClaimNumbered(*number);
  }
  if (id == kNoSymbol) return;
  symbols[id].section = sections.current_id();
  symbols[id].value = sections.current().size();
}

// Statements write their bytes without asking what kind of section they are in.
void Assembler::AbsorbZeros() {
  Section& section = sections.current();
  if (!section.fixups.empty() ||
      std::ranges::any_of(section.bytes, [](uint8_t byte) { return byte != 0; })) {
    RefuseContents(*this);
  }
  section.zeros += section.bytes.size();
  section.bytes.Truncate(0);
  section.fixups.Truncate(0);
}

// The cursor could not pass on to another statement.
void Assembler::ReportStop(const Cursor& cursor) {
  if (cursor.position() >= end_ || stop != Stop::kNothing) return;
  Fatal(cursor.position(),
        std::string(cursor.Peek() == '\0' ? "a NUL byte: this is not a text file" : kOpenComment));
}

Guess& Assembler::GuessAt(const Value& value, SectionId within) {
  CheckLateSizes();
  return guesses.Make(value, within, location());
}

bool Assembler::CheckLateSizes() {
  return guesses.count() + sizes.size() < kMaxLateSizes ||
         PastLimit("the number of sizes that depend on what follows", Decimal(kMaxLateSizes));
}

const Directive* Assembler::SkipToDirective(Cursor& cursor) {
  for (;;) {
    cursor.TakeRest();
    if (!cursor.NextStatement()) return nullptr;
    Word word;
    do {
      if (cursor.position() >= end_) return nullptr;
      if (cursor.AtSlashComment()) cursor.SkipLine();
      word = cursor.TakeWord();
    } while (!word.text.empty() && cursor.Accept(':'));
    if (const Directive* found = word.text.starts_with('.') ? FindDirective(word) : nullptr) {
      statement = word.text.data();
      return found;
    }
  }
}

}  // namespace smith
