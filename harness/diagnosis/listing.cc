#include "harness/diagnosis/listing.h"

#include <algorithm>
#include <utility>

#include "oracle/structure/thread_locals.h"

namespace assay {

namespace {

using Kind = Statement::Kind;

Listing::Entry EntryOf(const SourceLine& line, const StatementMark& mark) {
  // A macro's argument may hold several statements, which then share one mark.
  if (line.ends_macro || mark.quoted.contains(';')) {
    return {&line, {}, false, mark.order};
  }
  if (mark.quoted.empty()) return {&line, line.statement, !line.in_body, mark.order};
  return {&line, ParseStatement(mark.quoted), true, mark.order};
}

// Bytes that follow the end of a macro belong to the several statements among which it was called.
void ResumeAfterMacros(std::vector<Listing::Entry>& entries) {
  const SourceLine* several = nullptr;
  for (size_t i = 0; i < entries.size(); ++i) {
    Listing::Entry& entry = entries[i];
    if (!entry.line->ends_macro) {
      if (!entry.expanded) several = entry.line;
    } else if (several && i + 1 < entries.size() && entries[i + 1].counter != entry.counter) {
      entry.line = several;
    }
  }
  std::erase_if(entries, [](const Listing::Entry& entry) { return entry.line->ends_macro; });
}

}  // namespace

Listing::Listing(std::vector<SourceLine> lines, const oracle::Image& image)
    : lines_(std::move(lines)) {
  const oracle::ThreadLocals thread_locals(image);
  for (const oracle::Symbol& symbol : image.symbols) {
    const std::optional<StatementMark> mark = MarkNamed(symbol.name);
    if (!mark) {
      // ELF lists the global symbols last.
      const auto known = symbols_.insert_or_assign(symbol.name, symbol).first;
      if (!symbol.global) locals_.emplace(known->first, symbol.address);
    }
    if (!mark || mark->line >= lines_.size()) continue;
    Entry entry = EntryOf(lines_[mark->line], *mark);
    entry.address = entry.counter = symbol.kind == oracle::Symbol::Kind::kThreadLocal
                                        ? thread_locals.AddressOf(symbol)
                                        : symbol.address;
    const Kind kind = entry.statement.kind;
    if (kind != Kind::kOther &&
        (symbol.section >= 0 || kind == Kind::kAssignment || kind == Kind::kSwitch)) {
      entries_.push_back(std::move(entry));
    }
  }
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.line->unit, entry.order); });
  ResumeAfterMacros(entries_);

  for (size_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    const Statement& statement = entry.statement;
    if (statement.kind == Kind::kSwitch) continue;
    if (statement.kind == Kind::kCommon) {
      const oracle::Symbol* symbol = SymbolNamed(statement.name);
      if (!symbol) continue;
      entry.address = symbol->address;
    }
    if (statement.kind == Kind::kLabel || statement.kind == Kind::kAssignment) {
      definitions_.emplace(statement.name, &entry);
      continue;
    }
    // Of several at one address, the earlier ones are empty; and so, often, is alignment.
    const auto [known, is_new] = by_address_.emplace(entry.address, index);
    const Statement& rival = entries_[known->second].statement;
    if (statement.kind != Kind::kFill || rival.kind != Kind::kContents) known->second = index;
  }
}

const SourceLine* Listing::LineAt(uint64_t address) const {
  const auto after = by_address_.upper_bound(address);
  return after == by_address_.begin() ? nullptr : entries_[std::prev(after)->second].line;
}

bool Listing::HasEntryWithin(uint64_t start, uint64_t end) const {
  const auto next = by_address_.upper_bound(start);
  return next != by_address_.end() && next->first < end;
}

const Listing::Entry* Listing::DefinitionOf(std::string_view name, const Entry& user) const {
  const bool numeric = IsNumericLabel(name);
  const bool forward = name.ends_with('f');
  if (numeric) name.remove_suffix(1);
  const auto in_unit = [&](auto definition) -> const Entry* {
    const bool own = definition->first == name && definition->second->line->unit == user.line->unit;
    return own ? definition->second : nullptr;
  };
  const auto first = definitions_.lower_bound({name, &user});
  const auto next = definitions_.upper_bound({name, &user});
  const Entry* before = first == definitions_.begin() ? nullptr : in_unit(std::prev(first));
  const Entry* after = next == definitions_.end() ? nullptr : in_unit(next);
  if (numeric) return forward ? after : before;

  // The linker picks among the units: a weak definition gives way, and a local one does not count.
  const Entry* own = before ? before : after;
  const oracle::Symbol* symbol = SymbolNamed(name);
  if (own && (own->statement.kind == Kind::kAssignment || !symbol ||
              locals_.contains({name, own->address}))) {
    return own;
  }
  const Entry* assignment = nullptr;
  for (auto other = definitions_.lower_bound({name, entries_.data()});
       symbol && other != definitions_.end() && other->first == name; ++other) {
    const Entry* entry = other->second;
    if (entry->statement.kind == Kind::kAssignment) {
      assignment = entry;
    } else if (entry->address == symbol->address) {
      return entry;
    }
  }
  return assignment;
}

const oracle::Symbol* Listing::SymbolNamed(std::string_view name) const {
  const auto symbol = symbols_.find(name);
  return symbol == symbols_.end() ? nullptr : &symbol->second;
}

}  // namespace assay
