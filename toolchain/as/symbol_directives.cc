// Directives that define names, or say what kind they are.
#include <algorithm>
#include <bit>

#include "toolchain/as/directives.h"
#include "toolchain/as/expression.h"
#include "toolchain/as/literals.h"
#include "toolchain/limits.h"

namespace smith {
namespace {

// kNoSymbol after an error.
SymbolId ParseSymbol(Assembler& as, Cursor& cursor) {
  const std::string_view name = ParseName(as, cursor);
  return name.empty() ? kNoSymbol : as.symbols.Intern(name);
}

template <typename Change>
bool ForEachSymbol(Assembler& as, Cursor& cursor, Change change) {
  return ForEachOperand(cursor, [&] {
    const SymbolId id = ParseSymbol(as, cursor);
    if (id != kNoSymbol) change(id, as.symbols[id]);
    return id != kNoSymbol;
  });
}

// If the rest of the statement is a register, takes it and gives its name.
std::string_view TakeLoneRegister(Assembler& as, Cursor& cursor) {
  Cursor ahead = cursor;
  const Word name = TakeRegisterName(as, ahead);
  if (!ahead.AtStatementEnd()) return {};
  cursor = ahead;
  return name.text;
}

// As GNU as and ld choose when none is given.
uint64_t DefaultAlignment(uint64_t size, bool lcomm, bool local) {
  if (lcomm) return std::bit_floor(std::clamp<uint64_t>(size, 1, 8));
  return local ? 1 : std::bit_ceil(std::min<uint64_t>(size, 16));
}

}  // namespace

bool Bind(Assembler& as, Cursor& cursor, int binding) {
  return ForEachSymbol(as, cursor, [&](SymbolId id, Symbol& symbol) {
    if (symbol.binding == STB_WEAK) return;  // Whichever comes first, .weak wins.
    symbol.binding = binding;
    if (binding != STB_LOCAL) return;
    symbol.marks |= kSaidLocal;
    if (symbol.section == kCommon) as.local_commons.push_back(id);
  });
}

bool SetVisibility(Assembler& as, Cursor& cursor, int visibility) {
  return ForEachSymbol(as, cursor,
                       [&](SymbolId, Symbol& symbol) { symbol.visibility = visibility; });
}

// Any name that a file does not define is external already.
bool Extern(Assembler& as, Cursor& cursor, int /*argument*/) {
  return ForEachOperand(cursor, [&] { return !ParseName(as, cursor).empty(); });
}

bool Set(Assembler& as, Cursor& cursor, int kind) {
  const std::string_view name = ParseName(as, cursor);
  return !name.empty() && as.Expect(cursor, ',') && AssignName(as, cursor, name, kind);
}

bool AssignName(Assembler& as, Cursor& cursor, std::string_view name, uint8_t kind) {
  if (name == ".") return Org(as, cursor, 0);
  const char* const start = cursor.position();
  const std::string_view alias = TakeLoneRegister(as, cursor);
  const MaybeValue value = alias.empty() ? ParseExpression(as, cursor) : Value{};
  const SymbolId id = value ? as.symbols.Claim(name, kind & kVariable) : kNoSymbol;
  if (id == kNoSymbol) return false;
  if (!alias.empty()) {
    if (as.symbols[id].marks & kReferenced) {
      return as.Error(
          name.data(),
          Join({Quote(name), " has been used as an address, so it cannot be a register"}));
    }
    as.symbols.SetText(id, kRegister, alias);
    return true;
  }
  as.symbols.Assign(id, *value);
  if (kind == kReevaluated) as.symbols.SetText(id, kReevaluated, {start, cursor.position()});
  return true;
}

bool Common(Assembler& as, Cursor& cursor, int lcomm) {
  const std::string_view name = ParseName(as, cursor);
  if (name.empty()) return false;
  cursor.Accept(',');
  const std::optional<uint64_t> size = ParseConstant(as, cursor);
  const std::optional<uint64_t> given =
      size && !lcomm && cursor.Accept(',') ? ParseConstant(as, cursor) : 0;
  if (!size || !given) return false;
  if (*size > kMaxZeroBytes) {
    return as.Error(name.data(), Join({"the size is negative, or passes the limit of ",
                                       Mebibytes(kMaxZeroBytes)}));
  }
  if (std::popcount(*given) > 1 || *given > kMaxAlignment) {
    return as.Error(name.data(),
                    Join({"the alignment is not a power of two up to ", Mebibytes(kMaxAlignment)}));
  }

  SymbolId id = as.symbols.Intern(name);
  const bool repeated = as.symbols[id].section == kCommon && !lcomm;
  if (!repeated) id = as.symbols.Claim(name);
  if (id == kNoSymbol) return false;
  Symbol& symbol = as.symbols[id];
  const bool local = lcomm || ((symbol.marks & kSaidLocal) && symbol.binding == STB_LOCAL);
  const uint64_t alignment = *given != 0 ? *given : DefaultAlignment(*size, lcomm, local);
  symbol.section = kCommon;
  symbol.type = STT_OBJECT;
  symbol.size = std::max(repeated ? symbol.size : 0, *size);
  symbol.value = std::max(repeated ? symbol.value : 0, alignment);
  if (local) {
    as.local_commons.push_back(id);
  } else {
    symbol.binding = STB_GLOBAL;
  }
  return true;
}

bool Type(Assembler& as, Cursor& cursor, int /*argument*/) {
  const SymbolId id = ParseSymbol(as, cursor);
  if (id == kNoSymbol) return false;
  cursor.Accept(',');
  if (!cursor.Accept('@')) cursor.Accept('%');
  const std::string_view type = ParseName(as, cursor);
  if (type.empty()) return false;
  const auto is = [&](std::string_view a, std::string_view b) {
    return EqualFolded(type, a) || EqualFolded(type, b);
  };
  Symbol& symbol = as.symbols[id];
  if (is("function", "STT_FUNC")) {
    symbol.type = STT_FUNC;
  } else if (is("object", "STT_OBJECT") || is("common", "STT_COMMON")) {
    symbol.type = STT_OBJECT;
  } else if (is("notype", "STT_NOTYPE")) {
    symbol.type = STT_NOTYPE;
  } else if (type == "gnu_unique_object") {
    // Uniqueness is a matter for the dynamic linker. In a static link, it is weak.
    symbol.type = STT_OBJECT;
    symbol.binding = STB_WEAK;
  } else if (is("tls_object", "STT_TLS")) {
    return as.Error(type.data(), "thread-local storage (TLS) is not supported");
  } else {
    return as.Error(type.data(), Join({"unsupported symbol type ", Quote(type)}));
  }
  return true;
}

bool Size(Assembler& as, Cursor& cursor, int /*argument*/) {
  const SymbolId id = ParseSymbol(as, cursor);
  if (id == kNoSymbol || !as.Expect(cursor, ',')) return false;
  const MaybeValue size = ParseExpression(as, cursor);
  if (!size) return false;
  if (as.symbols[id].section == kCommon) return true;  // Its size is the room that it takes.
  if (size->IsConstant()) {
    as.symbols[id].size = size->number;
    return true;
  }
  as.sizes.push_back({id, *size, as.location()});
  return as.CheckLateSizes();
}

bool WeakRef(Assembler& as, Cursor& cursor, int /*argument*/) {
  const std::string_view name = ParseName(as, cursor);
  if (name.empty() || !as.Expect(cursor, ',')) return false;
  const SymbolId target = ParseSymbol(as, cursor);
  const SymbolId alias = target != kNoSymbol ? as.symbols.Claim(name) : kNoSymbol;
  if (alias == kNoSymbol) return false;
  as.symbols.Assign(alias, {.symbol = target});
  as.weak_targets.push_back(target);
  return true;
}

}  // namespace smith
