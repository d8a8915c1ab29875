#include "mutants/operands.h"

#include <map>
#include <tuple>
#include <vector>

#include "toolchain/x86/classify.h"

namespace assay::mutants {
namespace {

using x86::Mode;
using x86::Operand;
using x86::OperandKind;
using x86::Register;
using x86::RegisterClass;

enum RegisterNumber : uint8_t { kBx = 3, kSp, kBp, kSi, kDi, kR9 = 9, kR12 = 12, kR14 = 14 };

void AddRegisters(std::vector<Operand>& operands, int position, Mode mode) {
  using enum RegisterClass;
  const auto add = [&](RegisterClass kind, int number) {
    const bool needs_rex = number >= 8 || kind == kQword || (kind == kByte && number >= 4);
    if (needs_rex && mode != Mode::k64) return;
    operands.push_back({.reg = {kind, static_cast<uint8_t>(number)}});
  };
  for (const RegisterClass kind : {kByte, kWord, kDword, kQword, kDebug, kX87, kMmx, kXmm, kYmm}) {
    for (int i = 0; i < 4; ++i) add(kind, (position + i) % 4);
    if (kind != kDebug && kind != kX87 && kind != kMmx) add(kind, 9 + position);
  }
  add(kByte, kSi);
  add(kHighByte, kBp);
  for (const int number : {3, 0, 8}) add(kControl, number);
  for (const int number : {3, 0, 1, 2, 4, 5}) add(kSegment, number);
}

// The addresses whose registers are of this class.
void AddAddresses(std::vector<Operand>& operands, RegisterClass kind, Mode mode) {
  const auto reg = [&](uint8_t number) { return Register{kind, number}; };
  const Register fs = {RegisterClass::kSegment, 4};
  const auto add = [&](Operand operand) {
    operand.kind = OperandKind::kMemory;
    operands.push_back(operand);
  };
  add({.value = 16, .base = reg(kBx)});
  add({.value = 0x80, .base = reg(kBx)});
  add({.base = reg(kBp)});
  for (const uint8_t base : {kSi, kDi, kBx}) add({.segment = fs, .base = reg(base)});
  add({.base = reg(kDi)});
  if (kind == RegisterClass::kWord) return add({.base = reg(kBx), .index = reg(kSi)});

  add({.base = reg(kSp)});
  const bool high = mode == Mode::k64;
  if (high) add({.segment = fs, .base = reg(kR12)});
  for (const RegisterClass index : {kind, RegisterClass::kXmm, RegisterClass::kYmm}) {
    const auto add_indexed = [&](Operand operand, uint8_t number) {
      operand.index = {index, number};
      operand.scale = 2;
      add(operand);
    };
    add_indexed({.value = 0x80, .base = reg(kBx)}, kSi);
    add_indexed({.base = reg(kBp)}, kSi);
    add_indexed({.symbolic = true, .segment = fs}, kSi);
    if (high) add_indexed({.segment = fs, .base = reg(kR9)}, kR14);
  }
}

// Of the given size; the first address also with none, so that a suffix or a default gives it.
void AddMemory(std::vector<Operand>& operands, Mode mode, uint8_t size) {
  using enum RegisterClass;
  const size_t first = operands.size();
  AddAddresses(operands, mode == Mode::k16 ? kWord : mode == Mode::k32 ? kDword : kQword, mode);
  AddAddresses(operands, mode == Mode::k32 ? kWord : kDword, mode);
  const Operand symbol = {.symbolic = true, .kind = OperandKind::kMemory};
  operands.push_back(symbol);
  operands.emplace_back(symbol).segment = {kSegment, 4};
  if (mode == Mode::k64) {
    operands.emplace_back(symbol).base = {kRip, 0};
    operands.push_back({.value = 0x1234'5678'9abc, .kind = OperandKind::kMemory});
  }
  const Operand unsized = operands[first];
  for (size_t i = first; i < operands.size(); ++i) operands[i].size = size;
  operands.push_back(unsized);
}

void AddNumbers(std::vector<Operand>& operands) {
  constexpr int64_t kValues[] = {
      5, 1, 3, -2, 0x85, 0x1234, 0x1234'5678, 0x8765'4321, 0x1234'5678'9abc'def0};
  for (const int64_t value : kValues) {
    operands.push_back({.value = value, .kind = OperandKind::kImmediate});
  }
  operands.push_back({.symbolic = true, .kind = OperandKind::kImmediate});
  operands.push_back({.symbolic = true, .kind = OperandKind::kTarget});
}

// The one size of memory that these shapes take; 0 if there is no such thing.
uint8_t OnlyMemorySize(x86::Shapes shapes) {
  if ((shapes & x86::kMUnsized) != 0) return 0;
  for (size_t size = 1; size < x86::kMemoryShapes.size(); ++size) {
    if ((shapes & x86::kMemoryShapes[size]) != 0) return size;
  }
  return 0;
}

std::vector<Operand> OperandsOfShapes(x86::Shapes shapes, int position, Mode mode) {
  std::vector<Operand> operands;
  AddRegisters(operands, position, mode);
  AddMemory(operands, mode, OnlyMemorySize(shapes));
  AddNumbers(operands);
  const x86::Instruction context = {.mode = mode};
  std::erase_if(operands, [&](const Operand& it) { return (ShapesOf(it, context) & shapes) == 0; });
  return operands;
}

}  // namespace

std::span<const Operand> OperandsFor(const x86::Form& form, int position, Mode mode) {
  // Thousands of forms share a few dozen shapes.
  static std::map<std::tuple<x86::Shapes, int, Mode>, std::vector<Operand>> known;
  const auto [entry, fresh] = known.try_emplace({form.shapes[position], position, mode});
  if (fresh) entry->second = OperandsOfShapes(form.shapes[position], position, mode);
  return entry->second;
}

}  // namespace assay::mutants
