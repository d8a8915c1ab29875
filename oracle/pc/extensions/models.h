// Instructions that Unicorn lacks or runs without their checks, as the manuals define them.
#pragma once

#include "oracle/explain/decode.h"
#include "oracle/pc/execution.h"

namespace assay::oracle::pc {

// Null if there is none. Depends only on the bytes and on how wide the code is.
Model ModelOf(const Decoded& instruction);

// Its parts, one to a file.
Model BorrowedModel(const Decoded& instruction);
Model UnprivilegedModel(const Decoded& instruction);
Model TransactionModel(const Decoded& instruction);

}  // namespace assay::oracle::pc
