// Directives that choose the section.
#include <algorithm>
#include <utility>

#include "toolchain/as/directives.h"
#include "toolchain/as/expression.h"
#include "toolchain/as/literals.h"

namespace smith {
namespace {

constexpr uint64_t kCode = SHF_ALLOC | SHF_EXECINSTR;
constexpr uint64_t kWritable = SHF_ALLOC | SHF_WRITE;
constexpr uint64_t kLargeSection = 0x10000000;  // SHF_X86_64_LARGE, which <elf.h> lacks.

// Names whose type and flags the ELF ABI fixes. Each also covers NAME.anything.
struct SpecialSection {
  std::string_view name;
  uint32_t type;
  uint64_t flags;
};

constexpr SpecialSection kSpecialSections[] = {
    {".text", SHT_PROGBITS, kCode},
    {".data", SHT_PROGBITS, kWritable},
    {".rodata", SHT_PROGBITS, SHF_ALLOC},
    {".bss", SHT_NOBITS, kWritable},
    {".note", SHT_NOTE, 0},
    {".init_array", SHT_INIT_ARRAY, kWritable},
    {".fini_array", SHT_FINI_ARRAY, kWritable},
    {".preinit_array", SHT_PREINIT_ARRAY, kWritable},
    {".noinit", SHT_NOBITS, kWritable},
    {".persistent", SHT_PROGBITS, kWritable},
    {".gnu.linkonce.b", SHT_NOBITS, kWritable},
    {".ldata", SHT_PROGBITS, kWritable | kLargeSection},
    {".lrodata", SHT_PROGBITS, SHF_ALLOC | kLargeSection},
    {".lbss", SHT_NOBITS, kWritable | kLargeSection},
    {".tdata", SHT_PROGBITS, kWritable | SHF_TLS},
    {".tbss", SHT_NOBITS, kWritable | SHF_TLS},
};

// These cover only themselves.
constexpr SpecialSection kExactSpecialSections[] = {
    {".init", SHT_PROGBITS, kCode},      {".fini", SHT_PROGBITS, kCode},
    {".plt", SHT_PROGBITS, kCode},       {".got", SHT_PROGBITS, kWritable},
    {".data1", SHT_PROGBITS, kWritable}, {".rodata1", SHT_PROGBITS, SHF_ALLOC},
};

const SpecialSection* FindSpecial(std::string_view name) {
  for (const SpecialSection& special : kSpecialSections) {
    if (name.starts_with(special.name) &&
        (name.size() == special.name.size() || name[special.name.size()] == '.')) {
      return &special;
    }
  }
  const auto* exact = std::ranges::find(kExactSpecialSections, name, &SpecialSection::name);
  return exact != std::end(kExactSpecialSections) ? exact : nullptr;
}

// What a .section says. Zero is what it leaves out.
struct SectionRequest {
  SectionName name;
  int64_t subsection = 0;
  uint64_t flags = 0;
  uint32_t type = SHT_NULL;
  uint64_t entry_size = 0;
  bool comdat = false;
};

// Unlike a symbol's, it may hold any punctuation but a comma. Empty after an error.
std::string_view ParseSectionName(Assembler& as, Cursor& cursor) {
  const char* const start = cursor.position();
  const char* at = start;
  while (!Is(*at, kBlank | kStatementEnd) && *at != ',' && *at != '"' &&
         !(at[0] == '/' && at[1] == '*'))
    ++at;
  if (at == start) return ParseName(as, cursor);
  cursor.MoveTo(at);
  return {start, at};
}

// Reads a constant into any kind of integer.
template <typename Integer>
bool ParseInto(Assembler& as, Cursor& cursor, Integer& into) {
  const std::optional<int64_t> number = ParseConstant(as, cursor);
  if (number) into = static_cast<Integer>(*number);
  return number.has_value();
}

bool ParseSectionFlags(Assembler& as, Cursor& cursor, SectionRequest& request) {
  static constexpr std::pair<char, uint64_t> kLetters[] = {
      {'a', SHF_ALLOC},   {'w', SHF_WRITE},      {'x', SHF_EXECINSTR}, {'M', SHF_MERGE},
      {'S', SHF_STRINGS}, {'G', SHF_GROUP},      {'T', SHF_TLS},       {'o', SHF_LINK_ORDER},
      {'e', SHF_EXCLUDE}, {'R', SHF_GNU_RETAIN}, {'l', kLargeSection}};
  const char* const at = cursor.position();
  std::string letters;
  if (!ParseString(as, cursor, letters)) return false;
  for (const char letter : letters) {
    const auto* known = std::ranges::find(kLetters, letter, &std::pair<char, uint64_t>::first);
    if (known != std::end(kLetters)) {
      request.flags |= known->second;
    } else if (letter == '?') {  // Whatever group the current section is in.
      request.name.group = as.sections.current().group;
      request.comdat = as.sections.current().comdat;
    } else {
      return as.Error(at, Join({"unsupported section flag ", Quote({&letter, 1})}));
    }
  }
  return true;
}

bool ParseSectionType(Assembler& as, Cursor& cursor, SectionRequest& request) {
  static constexpr std::pair<Key, uint32_t> kTypes[] = {{KeyOf("progbits"), SHT_PROGBITS},
                                                        {KeyOf("nobits"), SHT_NOBITS},
                                                        {KeyOf("note"), SHT_NOTE},
                                                        {KeyOf("init_array"), SHT_INIT_ARRAY},
                                                        {KeyOf("fini_array"), SHT_FINI_ARRAY},
                                                        {KeyOf("preinit_array"), SHT_PREINIT_ARRAY},
                                                        {KeyOf("unwind"), SHT_X86_64_UNWIND}};
  Cursor ahead = cursor;
  if (!ahead.Accept(',') || !(ahead.Peek() == '"' || ahead.Accept('@') || ahead.Accept('%')))
    return true;
  cursor = ahead;
  if (cursor.AtDigit()) return ParseInto(as, cursor, request.type);
  const std::string_view name = ParseName(as, cursor);
  if (name.empty()) return false;
  // clang's notes for lld. GNU as knows none of these types, and takes each as left out.
  if (name.starts_with("llvm_")) return true;
  const auto* known = std::ranges::find(kTypes, KeyOf(name), &std::pair<Key, uint32_t>::first);
  if (known == std::end(kTypes))
    return as.Error(name.data(), Join({"unsupported section type ", Quote(name)}));
  request.type = known->second;
  return true;
}

bool AcceptOption(Cursor& cursor, std::string_view word) {
  Cursor ahead = cursor;
  if (!ahead.Accept(',') || !ahead.AcceptWord(KeyOf(word))) return false;
  cursor = ahead;
  return true;
}

// "FLAGS" [, @TYPE] [, ENTRY SIZE] [, LINKED SYMBOL] [, GROUP [, comdat]] [, unique, NUMBER]
bool ParseSectionAttributes(Assembler& as, Cursor& cursor, SectionRequest& request) {
  if (!ParseSectionFlags(as, cursor, request) || !ParseSectionType(as, cursor, request))
    return false;
  if (request.flags & SHF_MERGE) {
    if (!as.Expect(cursor, ',') || !ParseInto(as, cursor, request.entry_size)) return false;
    if (request.entry_size > INT32_MAX)
      return as.Error(as.statement, "the entry size is out of range");
  }
  if ((request.flags & SHF_LINK_ORDER) && cursor.Accept(',') &&
      ParseSectionName(as, cursor).empty())
    return false;
  if (request.flags & SHF_GROUP) {
    if (!as.Expect(cursor, ',')) return false;
    request.name.group = ParseSectionName(as, cursor);
    if (request.name.group.empty()) return false;
    request.comdat = AcceptOption(cursor, "comdat");
  }
  return !AcceptOption(cursor, "unique") ||
         (as.Expect(cursor, ',') && ParseInto(as, cursor, request.name.unique));
}

Section NewSection(Assembler& as, const SectionRequest& request, const SpecialSection* special) {
  Section section = {.name = as.symbols.Keep(request.name.name),
                     .group = request.name.group.empty() ? "" : as.symbols.Keep(request.name.group),
                     .comdat = request.comdat,
                     .type = request.type != SHT_NULL ? request.type : SHT_PROGBITS,
                     .flags = request.flags,
                     .entry_size = request.entry_size,
                     .location = as.location()};
  if (special == nullptr) return section;
  // Compilers call .init_array @progbits. Flags that go beyond a name's own replace them.
  const bool is_array = special->type >= SHT_INIT_ARRAY;
  if (request.type == SHT_NULL || is_array) section.type = special->type;
  constexpr uint64_t kHarmless =
      SHF_MERGE | SHF_STRINGS | SHF_LINK_ORDER | SHF_MASKOS | SHF_MASKPROC;
  if ((request.flags & ~special->flags & ~kHarmless) == 0) section.flags |= special->flags;
  return section;
}

// A section's first declaration holds. GNU as only warns if a special one's is contradicted.
bool CheckUnchanged(Assembler& as, const SectionRequest& request, const Section& old) {
  const bool special = FindSpecial(old.name) != nullptr;
  const uint64_t changed =
      (special ? request.flags & ~old.flags : request.flags ^ old.flags) & ~SHF_GROUP;
  if ((request.flags == 0 || changed == 0) &&
      (request.entry_size == 0 || request.entry_size == old.entry_size) &&
      (request.type == SHT_NULL || request.type == old.type || old.type >= SHT_INIT_ARRAY)) {
    return true;
  }
  const std::string message =
      Join({"the section ", Quote(old.name), " already has other attributes"});
  if (!special)
    return as.Error(as.statement, Join({message, ", from ", as.diagnostics.Where(old.location)}));
  as.diagnostics.Warning(as.location(), Join({message, ", which it keeps"}));
  return true;
}

bool EnterSubsection(Assembler& as, Cursor& cursor, SectionId parent) {
  int64_t number = 0;
  if (!cursor.AtStatementEnd() && !ParseInto(as, cursor, number)) return false;
  if (number < 0 || parent == kAbsolute)
    return as.Error(as.statement, "there is no such subsection");
  as.sections.Switch(as.sections.Subsection(parent, number));
  return true;
}

}  // namespace

bool StandardSection(Assembler& as, Cursor& cursor, int id) {
  return EnterSubsection(as, cursor, id);
}

bool Subsection(Assembler& as, Cursor& cursor, int /*argument*/) {
  return EnterSubsection(as, cursor, as.sections.ParentOf(as.sections.current_id()));
}

bool NamedSection(Assembler& as, Cursor& cursor, int push) {
  if (push) as.sections.Push();
  SectionRequest request = {.name = {.name = ParseSectionName(as, cursor)}};
  if (request.name.name.empty()) return false;
  bool more = cursor.Accept(',');
  if (more && push && cursor.AtDigit()) {
    if (!ParseInto(as, cursor, request.subsection)) return false;
    more = cursor.Accept(',');
  }
  if (more && !ParseSectionAttributes(as, cursor, request)) return false;
  // The older way to say COMDAT: one copy of each such name is kept.
  if (request.name.group.empty() && request.name.name.starts_with(".gnu.linkonce.")) {
    request.name.group = request.name.name;
    request.comdat = true;
  }

  SectionId id = as.sections.Find(request.name);
  if (id == kUndefined) {
    Section section = NewSection(as, request, FindSpecial(request.name.name));
    if (section.flags & SHF_TLS) {
      return as.Error(as.statement,
                      Join({"thread-local storage (TLS) is not supported: ", Quote(section.name)}));
    }
    if (!section.group.empty()) section.flags |= SHF_GROUP;
    id = as.sections.Add(std::move(section), request.name.unique);
  } else if (!CheckUnchanged(as, request, as.module.sections[id])) {
    return false;
  }
  as.sections.Switch(as.sections.Subsection(id, request.subsection));
  return true;
}

bool PopSection(Assembler& as, Cursor& /*cursor*/, int /*argument*/) {
  return as.sections.Pop() || as.Error(as.statement, ".popsection without .pushsection");
}

bool PreviousSection(Assembler& as, Cursor& /*cursor*/, int /*argument*/) {
  return as.sections.SwitchBack() ||
         as.Error(as.statement, ".previous, but there is no previous section");
}

bool AbsoluteSection(Assembler& as, Cursor& cursor, int /*argument*/) {
  uint64_t offset = 0;
  if (!ParseInto(as, cursor, offset)) return false;
  as.sections.SwitchToAbsolute(offset);
  return true;
}

}  // namespace smith
