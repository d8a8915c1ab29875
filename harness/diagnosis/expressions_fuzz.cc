// The input is assembly. Each operand is read in both syntaxes, with every name a label.
#include <cstddef>
#include <cstdint>

#include "harness/diagnosis/expressions.h"
#include "harness/diagnosis/statements.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using assay::oracle::Formula;
  const auto label = [](std::string_view name, size_t) {
    return Formula({assay::oracle::Term::Kind::kPlace, name.size()});
  };
  for (const auto& part : assay::SplitStatements({reinterpret_cast<const char*>(data), size})) {
    const assay::Statement statement = assay::ParseStatement(part.text);
    for (const bool intel : {false, true}) {
      for (const Formula& operand : assay::ParseOperands(statement.operands, intel, label)) {
        operand.Evaluate([](size_t place) { return place; });
      }
    }
  }
  return 0;
}
