#include "oracle/pc/extensions/models.h"

#include <algorithm>

namespace assay::oracle::pc {

Model ModelOf(const Decoded& instruction) {
  for (const auto part : {BorrowedModel, UnprivilegedModel, CetModel, CompactStateModel,
                          ControlModel, SingleModel, SvmModel, VmxModel, TransactionModel}) {
    if (const Model model = part(instruction)) return model;
  }
  return nullptr;
}

Model Lookup(std::span<const ModelRow> rows, const Decoded& instruction) {
  const auto row = std::ranges::find(rows, instruction.Info().mnemonic, &ModelRow::first);
  return row == rows.end() ? nullptr : row->second;
}

void NoEffect(Execution& /*it*/) {}

void InvalidHere(Execution& it) { it.Raise({.vector = kInvalidOpcode}); }

}  // namespace assay::oracle::pc
