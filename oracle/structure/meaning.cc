#include "oracle/structure/meaning.h"

#include <algorithm>
#include <vector>

#include "oracle/explain/decode.h"
#include "oracle/structure/operation.h"

namespace assay::oracle {
namespace {

// Empty unless all of `bytes` decodes.
std::vector<Operation> OperationsIn(std::string_view bytes, int bits) {
  std::vector<Operation> operations;
  while (!bytes.empty()) {
    const Decoded instruction(bytes, bits);
    if (!instruction.Valid()) return {};
    operations.push_back(OperationOf(instruction));
    bytes.remove_prefix(instruction.Length());
  }
  return operations;
}

}  // namespace

int CountInstructions(std::string_view bytes, int bits) {
  int count = 0;
  for (; !bytes.empty(); ++count) {
    const Decoded instruction(bytes, bits);
    if (!instruction.Valid()) return 0;
    bytes.remove_prefix(instruction.Length());
  }
  return count;
}

Likeness CompareEncodings(std::string_view first, std::string_view second, int bits) {
  const std::vector<Operation> ours = OperationsIn(first, bits);
  const std::vector<Operation> theirs = OperationsIn(second, bits);
  if (ours.empty() || theirs.empty()) return Likeness::kInvalid;
  return ours == theirs ? Likeness::kSame : Likeness::kDifferent;
}

}  // namespace assay::oracle
