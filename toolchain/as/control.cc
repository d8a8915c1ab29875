// Directives that steer the assembler, and those that say nothing about the image.
#include "toolchain/as/directives.h"
#include "toolchain/as/literals.h"

namespace smith {

bool SetCodeBits(Assembler& as, Cursor& /*cursor*/, int bits) {
  as.dialect.code16gcc = bits == kCode16Gcc;
  as.dialect.bits = as.dialect.code16gcc ? 16 : bits;
  as.memo.NoteDialect();
  return true;
}

bool SetSyntax(Assembler& as, Cursor& cursor, int intel) {
  as.dialect.intel = intel;
  as.dialect.bare_registers = cursor.AcceptWord(KeyOf("noprefix"));
  if (!as.dialect.bare_registers) cursor.AcceptWord(KeyOf("prefix"));
  as.memo.NoteDialect();
  return true;
}

bool SetMnemonics(Assembler& as, Cursor& /*cursor*/, int intel) {
  return as.dialect.intel == (intel != 0) ||
         as.Error(as.statement, "one syntax with the other's mnemonics is not supported");
}

bool Complain(Assembler& as, Cursor& cursor, int is_error) {
  std::string message;
  if (cursor.AtStatementEnd()) {
    message = Join({as.directive, " was reached"});
  } else if (!ParseString(as, cursor, message)) {
    return false;
  }
  if (is_error) return as.Error(as.statement, std::move(message));
  as.diagnostics.Warning(as.location(), message);
  return true;
}

bool Abort(Assembler& as, Cursor& /*cursor*/, int /*argument*/) {
  return as.Fatal(as.statement, ".abort was reached");
}

bool End(Assembler& as, Cursor& /*cursor*/, int /*argument*/) {
  as.stop = Reporter::Stop::kFile;
  return true;
}

bool Metadata(Assembler& /*as*/, Cursor& cursor, int /*argument*/) {
  cursor.TakeRest();
  return true;
}

// No line table is made, but debugging data refers to the name that `view NAME` defines.
bool Loc(Assembler& as, Cursor& cursor, int /*argument*/) {
  constexpr std::string_view kView = "view";
  View here = {as.sections.current_id(), as.sections.current().size()};
  if (here.section == as.view.section && here.offset == as.view.offset)
    here.number = as.view.number + 1;
  as.view = here;

  Cursor name = cursor;
  const std::string_view rest = cursor.TakeRest();
  const size_t keyword = rest.find(kView);
  if (keyword == std::string_view::npos) return true;
  name.MoveTo(rest.data() + keyword + kView.size());
  if (!name.AtName()) {
    as.view.number = 0;
    return true;
  }
  const SymbolId id = as.symbols.Claim(name.TakeName());
  if (id != kNoSymbol) as.symbols.Assign(id, {.number = here.number});
  return id != kNoSymbol;
}

}  // namespace smith
