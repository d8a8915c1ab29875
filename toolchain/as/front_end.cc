#include "toolchain/as/front_end.h"

#include "toolchain/as/assembler.h"
#include "toolchain/as/expression.h"
#include "toolchain/as/finish.h"
#include "toolchain/as/literals.h"

namespace smith {

FrontEnd::FrontEnd(const Options& options, Sources& sources, Diagnostics& diagnostics, Seam* seam)
    : options_(options), sources_(sources), diagnostics_(diagnostics), seam_(seam) {
  for (const std::string& text : options.definitions) ReadDefinition(text);
}

void FrontEnd::ReadDefinition(const std::string& text) {
  const Source& source = sources_.Add("--defsym", text);
  Module scratch;
  Context context(scratch, source, diagnostics_, usage_, nullptr);
  Define(context);
  Cursor cursor(source.text);
  const std::string_view name = ParseName(context, cursor);
  if (name.empty() || !context.Expect(cursor, '=')) return;
  const std::optional<int64_t> number = ParseConstant(context, cursor);
  if (number && (cursor.Peek() == '\0' || context.Expected(cursor, "the end of the value"))) {
    definitions_.push_back({name, *number});
  }
}

void FrontEnd::Define(Context& context) const {
  for (const auto& [name, number] : definitions_) {
    context.symbols.Assign(context.symbols.Claim(name, kVariable), {.number = number});
  }
}

Module FrontEnd::Assemble(const Source& source) {
  const uint32_t number = module_count_++;
  const Diagnostics::Checkpoint start = diagnostics_.checkpoint();
  usage_.CountInput(source.text.size());
  // Once round, unless a size had to be guessed.
  for (Guesses guesses;; diagnostics_.Rewind(start)) {
    if (seam_ != nullptr) seam_->OnModule(number, source);
    Module module = {.path = source.path, .number = number};
    Assembler as(module, source, diagnostics_, usage_, seam_, options_, sources_, guesses,
                 memo_table_);
    Define(as);
    as.Read(Cursor(source.text), source.text.data() + source.text.size());
    if (!Finish(as)) continue;
    sources_.files().Rest(source.path);
    return module;
  }
}

}  // namespace smith
