#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {

Model ModelOf(const Decoded& instruction) {
  for (const auto part : {BorrowedModel, UnprivilegedModel, TransactionModel}) {
    if (const Model model = part(instruction)) return model;
  }
  return nullptr;
}

}  // namespace assay::oracle::pc
