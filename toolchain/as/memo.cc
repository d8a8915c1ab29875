#include "toolchain/as/memo.h"

#include <cstring>
#include <utility>

namespace smith {
namespace {

// All such names assemble alike.
bool IsPlainAddress(const Symbol& symbol) {
  return symbol.section != kAbsolute && !(symbol.marks & (kRegister | kReevaluated | kCalculated));
}

// Told by its first letters, a branch does not wait for a search that would fail.
inline bool LooksLikeBranch(const char* at) {
  return *at == 'j' || std::memcmp(at, "call", 4) == 0;
}

// Takes the rest of the statement, if that is one word and can only be a symbol. No register or
// reserved word starts with a dot, or is longer than `xmmword`.
inline std::string_view TakeLoneName(Cursor& cursor, const Dialect& dialect) {
  if (!cursor.AtName() || cursor.Peek() == '$') return {};
  const std::string_view name = cursor.TakeName();
  const size_t least = name[0] == '.' ? 2 : dialect.intel || dialect.bare_registers ? 8 : 1;
  return cursor.AtStatementEnd() && name.size() >= least ? name : std::string_view();
}

inline void AppendEntry(const MemoEntry& entry, Buffer<uint8_t>& bytes) {
  std::memcpy(bytes.Reserve(entry.bytes.size()), entry.bytes.data(), entry.bytes.size());
  bytes.Commit(entry.length);
}

}  // namespace

Memo::Memo(Context& context, MemoTable& table) : context_(context), table_(table) {
  if (context.seam == nullptr) table.Expect(context.text.bytes.size());
}

void Memo::NoteDialect() {
  const Dialect& dialect = context_.dialect;
  meaning_ = epoch_ << 6 | dialect.bits / 16 << 3 | dialect.intel << 2 |
             dialect.bare_registers << 1 | static_cast<int>(dialect.code16gcc);
}

void Memo::Forget() {
  epoch_ = table_.NewEpoch();
  NoteDialect();
}

inline const MemoEntry* Memo::Find(const char* text, size_t key_length, bool has_fixup) const {
  const MemoEntry* const entry = table_.Find(MemoKey(text, key_length));
  return entry != nullptr && entry->meaning == meaning_ && entry->has_fixup == has_fixup ? entry
                                                                                         : nullptr;
}

const char* Memo::Recall(const char* at, const char* end) {
  Section& section = context_.sections.current();
  if (context_.seam != nullptr || section.type == SHT_NOBITS) return at;
  while (at < end && HasRoomForKey(at)) {
    __builtin_prefetch(at + 1024, 0, 0);  // The processor's own reading ahead stops at each page.
    const char* const after =
        LooksLikeBranch(at) ? RecallWithName(at, section) : RecallWhole(at, section);
    if (after == nullptr) break;
    at = after;
    if (*at != '\n') break;
    while (Is(*++at, kBlank)) continue;
  }
  return at;
}

inline const char* Memo::RecallWhole(const char* at, Section& section) {
  const size_t length = MemoKey::Measure(at);
  if (length == 0 || at[length - 1] == ':' || MemoKey::HasInnerDot(at, length)) return nullptr;
  const MemoEntry* const entry = Find(at, length, false);
  if (entry == nullptr) return nullptr;
  AppendEntry(*entry, section.bytes);
  return at + length;
}

// For a word and a lone name. Gives the end of the statement, or null.
[[gnu::always_inline]] inline const char* Memo::RecallWithName(const char* at, Section& section) {
  const size_t length = MemoKey::MeasureFirstWord(at);
  const MemoEntry* const entry = Find(at, length, true);
  if (entry == nullptr) return nullptr;
  Cursor cursor({at + length, context_.text.bytes.end()});
  const std::string_view name = TakeLoneName(cursor, context_.dialect);
  if (name.empty()) return nullptr;
  context_.statement = at;
  const SymbolId id = context_.symbols.Intern(name);
  if (!IsPlainAddress(context_.symbols[id])) return nullptr;
  context_.symbols.Refer(id);
  context_.AddFixup(entry->fixup_offset, {.number = entry->addend, .symbol = id}, entry->kind);
  AppendEntry(*entry, section.bytes);
  return cursor.position();
}

void Memo::Remember(Start start, const Cursor& end) {
  if (context_.seam != nullptr || !HasRoomForKey(context_.statement)) return;
  const size_t fixups = context_.sections.current().fixups.size() - start.fixups;
  if (fixups == 1 && LooksLikeBranch(context_.statement)) RememberWithoutName(start);
  if (fixups == 0 && !context_.read_symbol && end.AtStatementEnd()) {
    Add(end.position() - context_.statement, start);
  }
}

void Memo::RememberWithoutName(Start start) {
  Cursor cursor({context_.statement, context_.text.bytes.end()});
  const size_t length = cursor.TakeName().size() + 1;
  if (length != MemoKey::MeasureFirstWord(context_.statement)) return;
  const std::string_view name = TakeLoneName(cursor, context_.dialect);
  const Fixup& fixup = context_.sections.current().fixups[start.fixups];
  const Symbol& symbol = context_.symbols[fixup.symbol];
  if (name.empty() || symbol.name != name || !IsPlainAddress(symbol) ||
      fixup.kind.modifier != Modifier::kNone || !std::in_range<int8_t>(fixup.addend)) {
    return;
  }
  if (MemoEntry* const entry = Add(length, start)) {
    entry->has_fixup = true;
    entry->fixup_offset = fixup.offset - start.bytes;
    entry->addend = static_cast<int8_t>(fixup.addend);
    entry->kind = fixup.kind;
  }
}

inline MemoEntry* Memo::Add(size_t key_length, Start start) {
  const size_t length = context_.sections.current().bytes.size() - start.bytes;
  if (key_length >= MemoKey::kSize || length > sizeof(MemoEntry::bytes)) return nullptr;
  MemoEntry& entry = table_.Add(MemoKey(context_.statement, key_length));
  entry.meaning = meaning_;
  entry.length = length;
  entry.has_fixup = false;
  // A copy of fixed size is the quickest. The room makes it safe, and `length` cuts it short.
  std::memcpy(entry.bytes.data(), context_.Reserve(entry.bytes.size()) - length,
              entry.bytes.size());
  return &entry;
}

}  // namespace smith
