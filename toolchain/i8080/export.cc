#include <algorithm>
#include <cctype>

#include "toolchain/i8080/show.h"

namespace smith::i8080 {
namespace {

// GNU as takes these for registers or operators, in either case, even in quotation marks.
constexpr std::string_view kReservedByGnu =
    " a b c d e f h i l r af bc de hl ix iy mb sp ixh ixl iyh iyl"
    " and eq ge gt le lt mod ne not or shl shr xor ";

// Longer than any name of an object, so that it cannot meet one.
constexpr std::string_view kRenamed = "__whitesmiths_name_";

std::string GnuName(const std::string& name) {
  std::string lower = " ";
  std::string digits;
  bool plain = !name.empty() && name[0] != '.' && !std::isdigit(static_cast<uint8_t>(name[0]));
  for (const uint8_t c : name) {
    lower += static_cast<char>(std::tolower(c));
    digits += Hex(0x100 | c).substr(3);
    plain = plain && (std::isalnum(c) || c == '_' || c == '.');
  }
  return plain && !kReservedByGnu.contains(lower + " ") ? name : Join({kRenamed, digits});
}

std::string Place(const Object& object, Base base, uint32_t address) {
  if (base == kAbsolute) return Hex(address);
  const uint16_t offset = address - object.Origin(base);
  const size_t size = base == kText   ? object.text.bytes.size()
                      : base == kData ? object.data.bytes.size()
                                      : object.bss_size;
  // GNU ld checks a sum against 16 bits, where the original lets it wrap.
  const bool before = offset > size && offset >= kMemorySize / 2;
  return Join(
      {".L", kBaseNames[base], before ? "-" : "+", Hex(before ? kMemorySize - offset : offset)});
}

std::string Item(const Object& object, const Relocation& item, uint16_t stored) {
  if (item.pc_relative) return Hex(stored);  // Within its segment, so it never changes.
  if (item.code < kFirstSymbolCode) return Place(object, static_cast<Base>(item.code), stored);
  const int addend = static_cast<int16_t>(stored);
  return Join({GnuName(object.symbols[item.code - kFirstSymbolCode].name), addend < 0 ? "" : "+",
               Decimal(addend)});
}

std::string Contents(const Object& object, const Segment& segment, Base base,
                     Diagnostics& diagnostics) {
  std::string text = Join({"\t.", kBaseNames[base], "\n.L", kBaseNames[base], ":\n"});
  size_t at = 0;
  const auto bytes_up_to = [&](size_t end) {
    for (size_t column = 0; at < end; ++column) {
      text += column % 16 == 0 ? "\t.byte " : ",";
      text += Hex(static_cast<uint8_t>(segment.bytes[at++]));
      if (column % 16 == 15 || at == end) text += '\n';
    }
  };
  for (const Relocation& item : segment.relocations) {
    if (item.pc_relative && item.code != base) {
      diagnostics.FileError(
          object.name, Join({"the item at ", kBaseNames[base], "+", Hex(item.offset),
                             " is PC-relative, and the Z80's COFF has no such word relocation"}));
    }
    bytes_up_to(item.offset);
    text += Join({"\t.word ", Item(object, item, segment.WordAt(at)), "\n"});
    at += 2;
  }
  bytes_up_to(segment.bytes.size());
  return text;
}

}  // namespace

std::string AsGnuSource(const Object& object, Diagnostics& diagnostics) {
  if (!object.configuration.Suits8080()) {
    diagnostics.FileError(object.name,
                          Join({"at offset 1: the configuration ", Hex(object.configuration.bits),
                                " is not the 8080's"}));
    return {};
  }
  std::string text = Contents(object, object.text, kText, diagnostics);
  text += Contents(object, object.data, kData, diagnostics);
  text += "\t.bss\n.Lbss:\n";
  if (object.bss_size != 0) text += Join({"\t.skip ", Decimal(object.bss_size), "\n"});
  for (const Symbol& symbol : object.symbols) {
    if (!symbol.global) continue;
    const std::string name = GnuName(symbol.name);
    text += Join({"\t.globl ", name, "\n"});
    if (symbol.base != kUndefined) {
      text += Join({"\t.set ", name, ",", Place(object, symbol.base, symbol.value), "\n"});
    } else if (symbol.value != 0) {
      text += Join({"\t.comm ", name, ",", Decimal(symbol.value), "\n"});
    }
  }
  return text;
}

}  // namespace smith::i8080
