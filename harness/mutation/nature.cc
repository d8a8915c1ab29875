#include "harness/mutation/nature.h"

#include <fmt/core.h>

#include "mutants/catalogue.h"
#include "oracle/explain/explain.h"
#include "oracle/structure/meaning.h"

namespace assay {
namespace {

using mutants::Example;

uint64_t ExampleAddress(const std::string& bytes) { return mutants::kExampleEnd - bytes.size(); }

std::string ExplainExample(const std::string& bytes, int bits) {
  return oracle::Explain(bytes, bits, ExampleAddress(bytes)).text;
}

}  // namespace

Result<mutants::Mutant> MutantNamed(const std::string& id) {
  if (const std::optional<mutants::Mutant> mutant = mutants::FindMutant(id)) return *mutant;
  return Fail(fmt::format("there is no mutant `{}`; `assay mutate --list` gives their ids", id));
}

Nature NatureOf(const mutants::Mutant& mutant, mutants::Sampler& sampler) {
  if (!mutant.ChangesInstructions()) return {};
  const int bits = mutant.bits;
  // Failing a changed meaning: the first that keeps its meaning, else the first of all.
  std::optional<Example> same;
  std::optional<Example> first;
  const std::optional<Example> changed = sampler.FindExample(mutant, [&](const Example& it) {
    const oracle::Likeness likeness = oracle::CompareEncodings(it.good, it.bad, bits);
    if (!first) first = it;
    if (!same && likeness == oracle::Likeness::kSame) same = it;
    if (likeness != oracle::Likeness::kInvalid) return likeness == oracle::Likeness::kDifferent;
    // Some, such as `mov cs, ax`, are invalid with or without the fault, and tell nothing.
    return oracle::CountInstructions(it.good, bits) != 0 ||
           oracle::CountInstructions(it.bad, bits) != 0;
  });
  const Example& example = changed ? *changed : same ? *same : first.value();
  const auto& [good, bad] = example;
  // One form's samples cannot speak for all forms.
  return {.equivalent = mutant.form != nullptr && !changed && same,
          .silent = bad.size() == good.size() &&
                    oracle::CountInstructions(bad, bits) == oracle::CountInstructions(good, bits),
          .example = example};
}

mutants::Listing ListingOf(const std::string& bytes, int bits) {
  if (bytes.empty()) return {};
  return {oracle::HexBytes(bytes), oracle::Disassemble(bytes, bits, ExampleAddress(bytes))};
}

std::string ShowMutant(const mutants::Mutant& mutant) {
  mutants::Sampler sampler;
  const Nature nature = NatureOf(mutant, sampler);
  std::string text = fmt::format("{}\n{}\n", mutant.Id(), mutant.fault->description);
  if (nature.equivalent) {
    text += "It is equivalent: it means the same for all operands of this form.\n";
  } else if (!mutant.fault->advice.empty()) {
    text += fmt::format("To kill it: {}\n", mutant.fault->advice);
  }
  if (!mutant.ChangesInstructions()) return text;
  return text + fmt::format("\ngood:\n{}\nbad:\n{}",
                            ExplainExample(nature.example.good, mutant.bits),
                            ExplainExample(nature.example.bad, mutant.bits));
}

}  // namespace assay
