// Operands that stand for all of a form's. They decide whether a fault applies to the form, and
// whether it changes its meaning, with no look at any corpus.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mutants/encoding.h"

namespace assay::mutants {

// Each kind of register, address and number in each operand, as far as smith takes them for this
// form in this mode.
std::vector<Encoded> SamplesOf(const x86::Form& form, int bits);

// The bytes of one instruction without and with a fault. Both end at kExampleEnd.
struct Example {
  std::string good;
  std::string bad;
};
inline constexpr uint64_t kExampleEnd = 0x1000;

// Keeps the samples of the last form, since a form's mutants follow each other.
class Sampler {
 public:
  // Whether the mutant changes some sample.
  bool Applies(const Mutant& mutant);

  // Offers each sample that it changes, until one is `wanted`.
  std::optional<Example> FindExample(const Mutant& mutant,
                                     const std::function<bool(const Example&)>& wanted);

 private:
  const std::vector<Encoded>& SamplesFor(const Mutant& mutant);

  const x86::Form* form_ = nullptr;
  int bits_ = 0;
  std::vector<Encoded> samples_;
};

}  // namespace assay::mutants
