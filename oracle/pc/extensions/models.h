// Instructions that Unicorn lacks or runs without their checks, as the manuals define them.
#pragma once

#include <span>
#include <utility>

#include "oracle/explain/decode.h"
#include "oracle/pc/execution.h"

namespace assay::oracle::pc {

// Null if there is none. Depends only on the bytes and on how wide the code is.
Model ModelOf(const Decoded& instruction);

// For rdmsr or wrmsr of the MSR that ecx names, or null.
Model MsrModel(const State& state);

// While CET is on, this sees each instruction first.
void FollowBranch(Execution& it);

// The parts of ModelOf, one to a file.
Model BorrowedModel(const Decoded& instruction);
Model UnprivilegedModel(const Decoded& instruction);
Model CetModel(const Decoded& instruction);
Model CompactStateModel(const Decoded& instruction);
Model ControlModel(const Decoded& instruction);
Model SingleModel(const Decoded& instruction);
Model SvmModel(const Decoded& instruction);
Model VmxModel(const Decoded& instruction);
Model TransactionModel(const Decoded& instruction);

// What the parts share.
using ModelRow = std::pair<ZydisMnemonic, Model>;
Model Lookup(std::span<const ModelRow> rows, const Decoded& instruction);
void NoEffect(Execution& it);
void InvalidHere(Execution& it);

}  // namespace assay::oracle::pc
