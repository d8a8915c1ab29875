// What particular instructions need, so that they neither fault nor show anything undefined.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "corpus/generate/form.h"

namespace assay::corpus::generate {

// Instructions to put around the one on trial, separated by "; ". They may use:
//   {0} {1} {2}  the address of an operand's value: its cell, or its register's `in_` slot
//   {w} {n} {a}  the operand size: as in "dword ptr", in bytes, and as in "eax"
//   {r}          the size of a whole register, as in "qword ptr"
//   {suffix}     what the mnemonic has beyond the form's name
//   {result}     the `out_` slot of the first operand
//   {top}        where the stack pointer points
//   {target}     where a jump should land; {back} is just after the instruction
//   {segment}    the segment register that the instruction loads
struct Recipe {
  std::string_view forms;
  std::string_view before = {};  // Before the registers are loaded from their slots.
  std::string_view loaded = {};  // Just before the instruction.
  std::string_view landed = {};  // Just after it.
  std::string_view after = {};   // When the registers are in their `out_` slots.
};

std::vector<Recipe> RecipesFor(const Form& form);

// False for a form that is privileged, or gives another result on each run or each processor.
bool CanRun(const Form& form);

// Whether its memory operand is a saved processor state, which is too large for the cells.
bool HasStateOperand(const Form& form);

}  // namespace assay::corpus::generate
