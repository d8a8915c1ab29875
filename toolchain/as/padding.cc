// Directives that fill room: with a pattern, to an alignment or to an offset.
#include <algorithm>
#include <bit>
#include <cstring>

#include "toolchain/as/directives.h"
#include "toolchain/as/expression.h"
#include "toolchain/as/nops.h"
#include "toolchain/limits.h"

namespace smith {
namespace {

struct Filler {
  int64_t number = 0;
  int width = 1;
};

bool AppendFiller(Assembler& as, uint64_t count, Filler filler) {
  uint64_t size = 0;
  if (__builtin_mul_overflow(count, filler.width, &size)) size = UINT64_MAX;
  if (size == 0) return true;
  if (!as.CheckRoom(size)) return false;
  if (as.sections.current().type == SHT_NOBITS) {
    as.sections.current().zeros += size;
    return filler.number == 0 || RefuseContents(as);
  }
  uint8_t* const room = as.Reserve(size);
  std::memcpy(room, &filler.number, filler.width);
  for (uint64_t done = filler.width; done < size; done *= 2) {
    std::memcpy(room + done, room, std::min(done, size - done));
  }
  as.Commit(size);
  return true;
}

bool AppendNops(Assembler& as, uint64_t size, size_t longest) {
  if (!as.CheckRoom(size)) return false;
  if (as.sections.current().type == SHT_NOBITS) return RefuseContents(as);
  FillWithNops(as.dialect, longest, {as.Reserve(size), size});
  as.Commit(size);
  return true;
}

// A count, which may depend on what comes later.
std::optional<uint64_t> ParseCount(Assembler& as, Cursor& cursor) {
  const char* const at = cursor.position();
  const MaybeValue value = ParseExpression(as, cursor);
  if (!value) return std::nullopt;
  const int64_t count = value->IsConstant() ? value->number : as.GuessAt(*value).number;
  if (count >= 0) return count;
  as.Error(at, Join({"the count is negative: ", Decimal(count)}));
  return std::nullopt;
}

bool HasOptional(Cursor cursor) {
  return cursor.Accept(',') && cursor.Peek() != ',' && !cursor.AtStatementEnd();
}

// Reads `, NUMBER` into `number`, which keeps its value if either part is left out.
bool ParseOptional(Assembler& as, Cursor& cursor, int64_t& number) {
  const bool present = HasOptional(cursor);
  cursor.Accept(',');
  if (!present) return true;
  const std::optional<int64_t> given = ParseConstant(as, cursor);
  number = given.value_or(number);
  return given.has_value();
}

bool ParseFiller(Assembler& as, Cursor& cursor, Filler& filler) {
  const char* const at = cursor.position();
  if (!ParseOptional(as, cursor, filler.number)) return false;
  return FitsWidth(filler.number, filler.width) || RefuseWidth(as, at, filler.number, filler.width);
}

// From the start of the whole section. Where a subsection starts in it is known only at the end.
uint64_t OffsetInSection(Assembler& as) {
  const SectionId id = as.sections.current_id();
  const SectionId parent = as.sections.ParentOf(id);
  const uint64_t offset = as.sections.current().size();
  if (id == parent) return offset;
  return offset + as.GuessAt({.symbol = as.symbols.AddNameless(id, 0)}, parent).number;
}

bool Align(Assembler& as, Cursor& cursor, uint64_t alignment, int width) {
  constexpr int64_t kNop = 0x90;
  if (alignment > kMaxAlignment) {
    return as.Error(as.statement,
                    Join({"the alignment passes the limit of ", Mebibytes(kMaxAlignment)}));
  }
  Section& section = as.sections.current();
  const bool in_code = (section.flags & SHF_EXECINSTR) && section.type != SHT_NOBITS;
  Filler filler =
      HasOptional(cursor) ? Filler{.width = width} : Filler{.number = in_code ? kNop : 0};
  int64_t most = 0;
  if (!ParseFiller(as, cursor, filler) || !ParseOptional(as, cursor, most)) return false;

  if (as.seam != nullptr) as.seam->OnAlign(as.site(), alignment);
  if (alignment <= 1) return true;
  section.alignment = std::max(section.alignment, alignment);
  const uint64_t size = -OffsetInSection(as) & (alignment - 1);
  if (size == 0 || (most != 0 && size > static_cast<uint64_t>(most))) return true;
  if (section.type == SHT_NOBITS) return AppendFiller(as, size, {});
  if (in_code && filler.width == 1 && filler.number == kNop) return AppendNops(as, size, 0);
  if (size % filler.width != 0) {
    return as.Error(as.statement, Join({"the padding of ", Decimal(size),
                                        " bytes is no multiple of the filler's width"}));
  }
  return AppendFiller(as, size / filler.width, filler);
}

}  // namespace

bool RefuseContents(Assembler& as) {
  return as.Error(as.statement, Join({"the section ", Quote(as.sections.current().name),
                                      " can hold only zeros"}));
}

bool AlignToBytes(Assembler& as, Cursor& cursor, int width) {
  const char* const at = cursor.position();
  const std::optional<uint64_t> alignment = ParseConstant(as, cursor);
  if (!alignment) return false;
  if (std::popcount(*alignment) > 1) return as.Error(at, "the alignment is not a power of two");
  return Align(as, cursor, *alignment, width);
}

bool AlignToPower(Assembler& as, Cursor& cursor, int width) {
  const std::optional<uint64_t> power = ParseConstant(as, cursor);
  return power && Align(as, cursor, uint64_t{1} << std::min<uint64_t>(*power, 63), width);
}

bool Space(Assembler& as, Cursor& cursor, int width) {
  const std::optional<uint64_t> count = ParseCount(as, cursor);
  Filler filler = {.width = width};
  return count && ParseFiller(as, cursor, filler) && AppendFiller(as, *count, filler);
}

bool Fill(Assembler& as, Cursor& cursor, int /*argument*/) {
  const std::optional<uint64_t> count = ParseCount(as, cursor);
  int64_t width = 1;
  int64_t number = 0;
  // GNU as takes a size that is left out between commas as 0, and fills nothing.
  if (count && cursor.Peek() == ',' && !HasOptional(cursor)) {
    return as.Error(cursor.position(), "expected a size after the comma");
  }
  if (!count || !ParseOptional(as, cursor, width) || !ParseOptional(as, cursor, number))
    return false;
  if (width < 0 || width > 8)
    return as.Error(as.statement, "the size in .fill must be from 0 to 8");
  // Whatever the size, GNU as takes four bytes of the value at most.
  const int taken = std::min<int>(width, 4);
  if (width > 0 && !FitsWidth(number, taken)) {
    as.diagnostics.Warning(as.location(), Join({".fill takes only the low ", Decimal(taken * 8),
                                                " bits of ", Hex(number)}));
  }
  return AppendFiller(as, *count, {static_cast<uint32_t>(number), static_cast<int>(width)});
}

bool Org(Assembler& as, Cursor& cursor, int /*argument*/) {
  const char* const at = cursor.position();
  const MaybeValue target = ParseExpression(as, cursor);
  Filler filler;
  if (!target || !ParseFiller(as, cursor, filler)) return false;
  const SectionId id = as.sections.current_id();
  const Symbol base = as.symbols[target->symbol];
  uint64_t distance = 0;
  if (base.section == id) {
    distance = base.value + target->number - as.sections.current().size();
  } else {
    distance = target->IsConstant() ? target->number
                                    : as.GuessAt(*target, as.sections.ParentOf(id)).number;
    distance -= OffsetInSection(as);
  }
  if (static_cast<int64_t>(distance) < 0 && id != kAbsolute) {
    return as.Error(at, Join({"this would move backwards, by ", Decimal(-distance), " bytes"}));
  }
  return AppendFiller(as, distance, filler);
}

bool Nop(Assembler& as, Cursor& cursor, int /*argument*/) {
  const std::optional<int64_t> count = cursor.AtStatementEnd() ? 1 : ParseConstant(as, cursor);
  return count && AppendFiller(as, std::max<int64_t>(*count, 1), {.number = 0x90});
}

bool Nops(Assembler& as, Cursor& cursor, int /*argument*/) {
  const std::optional<uint64_t> size = ParseCount(as, cursor);
  int64_t longest = 0;
  return size && ParseOptional(as, cursor, longest) && AppendNops(as, *size, longest);
}

}  // namespace smith
