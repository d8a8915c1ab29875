#include "toolchain/as/prune.h"

#include <cstring>
#include <utility>
#include <vector>

namespace smith {
namespace {

// False for whatever the linker must do, or must refuse.
bool FillIn(const Fixup& fixup, const Symbol& target, SectionId id, Section& section) {
  const FixupKind kind = fixup.kind;
  const auto distance = static_cast<int64_t>(target.value + fixup.addend - fixup.offset);
  // A section that may be merged is left whole only while it has fixups.
  if (target.section != id || target.binding != STB_LOCAL || (section.flags & SHF_MERGE) != 0 ||
      !kind.pc_relative || kind.width != sizeof(int32_t) || kind.range == Range::kUnsigned ||
      kind.modifier > Modifier::kPlt || !std::in_range<int32_t>(distance)) {
    return false;
  }
  std::memcpy(&section.bytes[fixup.offset], &distance, sizeof(int32_t));
  return true;
}

}  // namespace

void Prune(Module& module) {
  Buffer<Symbol>& symbols = module.symbols;
  std::vector<SymbolId> new_ids(symbols.size());  // At first, only whether a fixup needs it.
  for (SectionId id = 0; id < module.sections.size(); ++id) {
    Section& section = module.sections[id];
    size_t kept = 0;
    for (const Fixup& fixup : section.fixups) {
      if (FillIn(fixup, symbols[fixup.symbol], id, section)) continue;
      new_ids[fixup.symbol] = 1;
      section.fixups[kept++] = fixup;
    }
    section.fixups.Truncate(kept);
  }

  SymbolId kept = 1;
  for (SymbolId id = 1; id < symbols.size(); ++id) {
    if (new_ids[id] == 0 && symbols[id].IsTemporary()) continue;
    new_ids[id] = kept;
    symbols[kept++] = symbols[id];
  }
  symbols.Truncate(kept);
  new_ids[kNoSymbol] = kNoSymbol;
  for (Section& section : module.sections) {
    for (Fixup& fixup : section.fixups) fixup.symbol = new_ids[fixup.symbol];
  }
}

}  // namespace smith
