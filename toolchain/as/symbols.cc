#include "toolchain/as/symbols.h"

#include <algorithm>
#include <utility>

namespace smith {
namespace {

// The cache lines may lie past the object, so they are counted as numbers.
inline void PrefetchAfter(const void* start, uintptr_t lines) {
  for (uintptr_t line = 1; line <= lines; ++line) {
    __builtin_prefetch(
        reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(start) + 64 * line));
  }
}

}  // namespace

SymbolTable::SymbolTable(Module& module, Reporter& reporter)
    : calculations(module.symbols, reporter.diagnostics), module_(module), reporter_(reporter) {
  module.symbols.push_back({.section = kAbsolute, .marks = kDefined});
}

SymbolId SymbolTable::Find(std::string_view name) const {
  return table_.Find(HashName(name), [&](SymbolId id) { return (*this)[id].name == name; });
}

inline SymbolId& SymbolTable::SlotOf(std::string_view name) {
  return table_.Slot(HashName(name), [&](SymbolId id) { return (*this)[id].name == name; });
}

SymbolId SymbolTable::Intern(std::string_view name) {
  SymbolId& id = SlotOf(name);
  if (id == kNoSymbol) return id = AddNamed(name);
  // Debugging data goes through a large file's labels again, in about the order that made them.
  PrefetchAfter(&id, 4);
  PrefetchAfter(&(*this)[id], 8);
  PrefetchAfter((*this)[id].name.data(), 2);
  return id;
}

[[gnu::flatten]] SymbolId SymbolTable::AddNamed(std::string_view name) {
  const SymbolId id = AddNameless();
  (*this)[id].name = Keep(name);
  if (name == "_GLOBAL_OFFSET_TABLE_") got_ = id;
  return id;
}

SymbolId SymbolTable::AddNameless(SectionId section, uint64_t value) {
  new (module_.symbols.Reserve(1))
      Symbol{.value = value, .section = section, .location = reporter_.location()};
  module_.symbols.Commit(1);
  return module_.symbols.size() - 1;
}

SymbolId SymbolTable::Claim(std::string_view name, uint8_t kind) {
  return Claim(Intern(name), name, kind);
}

SymbolId SymbolTable::ClaimLabel(std::string_view name, SectionId section, uint64_t offset) {
  const SymbolId id = Intern(name);
  const Symbol& old = (*this)[id];
  const bool same_place = old.section == section && old.value == offset;
  return same_place && !(old.marks & kVariable) ? id : Claim(id, name, 0);
}

inline SymbolId SymbolTable::Claim(SymbolId id, std::string_view name, uint8_t kind) {
  if ((*this)[id].marks & kDefined) [[unlikely]] {
    id = Undefine(id, name);
    if (id == kNoSymbol) return kNoSymbol;
  }
  (*this)[id].marks |= kDefined | kind;
  (*this)[id].location = reporter_.location();
  return id;
}

SymbolId SymbolTable::Undefine(SymbolId id, std::string_view name) {
  const Symbol old = (*this)[id];
  if (!(old.marks & kVariable)) {
    reporter_.Error(name.data(), Join({Quote(name), " is already defined, at ",
                                       reporter_.diagnostics.Where(old.location)}));
    return kNoSymbol;
  }
  if (old.marks & kReferenced) {
    SymbolId& slot = SlotOf(name);
    (*this)[id].name = {};
    (*this)[id].binding = STB_LOCAL;
    slot = id = module_.symbols.size();
    module_.symbols.push_back(old);
  }
  (*this)[id].marks = 0;
  (*this)[id].section = kUndefined;
  return id;
}

void SymbolTable::Assign(SymbolId id, const Value& value) {
  const Symbol& target = (*this)[value.symbol];
  if (value.IsConstant() || (target.InSection() && value.modifier == Modifier::kNone)) {
    MakeAlias((*this)[id], target, value.number);
  } else {
    calculations.Define(id, Operator::kAdd, value, {}, reporter_.location());
  }
}

SymbolId SymbolTable::ClaimNumbered(uint64_t number) {
  Numbered& label = numbered_[number];
  label.last = label.next != kNoSymbol ? std::exchange(label.next, kNoSymbol) : AddNameless();
  return label.last;
}

SymbolId SymbolTable::NextNumbered(uint64_t number) {
  Numbered& label = numbered_[number];
  if (label.next == kNoSymbol) label.next = AddNameless();
  return label.next;
}

void SymbolTable::ReportMissingNumbered() {
  for (const auto& [number, label] : numbered_) {
    if (label.next == kNoSymbol) continue;
    reporter_.diagnostics.Error((*this)[label.next].location,
                                Join({"no label '", Decimal(number), ":' follows"}));
  }
}

void SymbolTable::SetText(SymbolId id, Mark kind, std::string_view text) {
  (*this)[id].marks |= kind;
  texts_[id] = Keep(text);
}

[[gnu::noinline]] void SymbolTable::AddBlock(size_t least) {
  constexpr size_t kBlockSize = 2000;
  room_ = module_.names.emplace_front(std::max(kBlockSize, least), '\0');
}

std::string_view SymbolTable::Keep(std::string_view text) {
  if (room_.size() <= text.size()) AddBlock(text.size() + 1);
  const std::string_view copy(room_.data(), text.copy(room_.data(), text.size()));
  room_ = room_.subspan(text.size() + 1);
  return copy;
}

}  // namespace smith
