#include "mutants/samples.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "mutants/operands.h"
#include "toolchain/link/relocate.h"

namespace assay::mutants {
namespace {

// With no suffix if that reaches the form, else with the first that does.
std::optional<Encoded> EncodeInForm(const x86::Form& form, x86::Instruction instruction) {
  for (unsigned suffixes = form.suffixes; suffixes != 0; suffixes &= suffixes - 1) {
    instruction.suffix = static_cast<x86::Suffix>(1 << std::countr_zero(suffixes));
    const std::optional<Encoded> encoded = EncodeAs(form, instruction);
    if (encoded && encoded->form == &form) return encoded;
  }
  return std::nullopt;
}

// Of all combinations of operands, keeps each that is the first to use one of them.
class Combiner {
 public:
  Combiner(const x86::Form& form, x86::Mode mode, x86::Preferences preferences = {})
      : form_(form),
        instruction_{
            .mode = mode, .preferences = preferences, .operand_count = form.operand_count} {
    for (int i = 0; i < form.operand_count; ++i) choices_[i] = OperandsFor(form, i, mode);
  }

  std::vector<Encoded> Samples() && {
    Choose(0);
    return std::move(samples_);
  }

 private:
  void Choose(int position) {
    if (position == form_.operand_count) return Keep();
    for (size_t i = 0; i < choices_[position].size(); ++i) {
      instruction_.operands[position] = choices_[position][i];
      chosen_[position] = uint64_t{1} << i;
      Choose(position + 1);
    }
  }

  void Keep() {
    const auto is_used = [](uint64_t chosen, uint64_t used) { return (chosen & ~used) == 0; };
    if (!samples_.empty() && std::ranges::equal(chosen_, used_, is_used) && !RepeatsRegister()) {
      return;
    }
    if (const std::optional<Encoded> encoded = EncodeInForm(form_, instruction_)) {
      samples_.push_back(*encoded);
      std::ranges::transform(used_, chosen_, used_.begin(), std::bit_or());
    }
  }

  // Such as `xchg eax, eax`.
  bool RepeatsRegister() const {
    const x86::Register first = instruction_.operands[0].reg;
    return form_.operand_count == 2 && first && first == instruction_.operands[1].reg;
  }

  const x86::Form& form_;
  x86::Instruction instruction_;
  std::array<std::span<const x86::Operand>, x86::kMaxOperands> choices_;
  std::array<uint64_t, x86::kMaxOperands> chosen_{};  // Sets of indices into `choices_`.
  std::array<uint64_t, x86::kMaxOperands> used_{};
  std::vector<Encoded> samples_;
};

// Adds the first sample that takes this prefix, with it.
void AddPrefixed(std::vector<Encoded>& samples, x86::PrefixSlot slot, uint8_t prefix) {
  for (Encoded sample : samples) {
    sample.instruction.prefixes[slot] = prefix;
    if (const std::optional<Encoded> encoded = EncodeInForm(*sample.form, sample.instruction)) {
      samples.push_back(*encoded);
      return;
    }
  }
}

// Nothing if the mutant leaves the sample's bytes as they are.
std::optional<x86::Code> SpoiledCode(const Mutant& mutant, const Encoded& sample) {
  x86::Fields fields = sample.fields;
  Spoil(mutant, {*sample.form, sample.instruction, fields});
  // Most faults pass over most samples. Padding that differs only costs the slower comparison.
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  if (std::memcmp(&fields, &sample.fields, sizeof fields) == 0) return std::nullopt;
  const x86::Code bad = Serialize(fields);
  return SameCode(Serialize(sample.fields), bad) ? std::nullopt : std::optional(bad);
}

// As if every symbol lay a little way on.
std::string LinkedBytes(const x86::Code& code) {
  constexpr uint64_t kSymbol = kExampleEnd + 0x40;
  std::string bytes(code.bytes.begin(), code.bytes.begin() + code.length);
  for (const x86::Hole& hole : std::span(code.holes.data(), code.hole_count)) {
    const uint64_t place = kExampleEnd - code.length + hole.offset;
    smith::link::Store(&bytes[hole.offset], kSymbol + hole.addend - (hole.relative ? place : 0),
                       hole.width);
  }
  return bytes;
}

}  // namespace

std::vector<Encoded> SamplesOf(const x86::Form& form, int bits) {
  // In real mode, the only 16-bit mode that assay runs, the processor has no VEX instructions.
  if (!form.ValidIn(ModeOf(bits)) || (bits == 16 && form.scheme == x86::Scheme::kVex)) return {};
  std::vector<Encoded> samples = Combiner(form, ModeOf(bits)).Samples();
  if (samples.empty()) samples = Combiner(form, ModeOf(bits), {.store = true}).Samples();
  if (form.Has(x86::Form::kLockable)) AddPrefixed(samples, x86::kLockSlot, 0xf0);
  if (form.Has(x86::Form::kRepeatable)) AddPrefixed(samples, x86::kRepeatSlot, 0xf3);
  return samples;
}

bool Sampler::Applies(const Mutant& mutant) {
  return std::ranges::any_of(SamplesFor(mutant), [&](const Encoded& sample) {
    return SpoiledCode(mutant, sample).has_value();
  });
}

std::optional<Example> Sampler::FindExample(const Mutant& mutant,
                                            const std::function<bool(const Example&)>& wanted) {
  for (const Encoded& sample : SamplesFor(mutant)) {
    const std::optional<x86::Code> bad = SpoiledCode(mutant, sample);
    if (!bad) continue;
    Example example{LinkedBytes(Serialize(sample.fields)), LinkedBytes(*bad)};
    if (wanted(example)) return example;
  }
  return std::nullopt;
}

const std::vector<Encoded>& Sampler::SamplesFor(const Mutant& mutant) {
  if (mutant.sampled != form_ || mutant.bits != bits_) {
    form_ = mutant.sampled;
    bits_ = mutant.bits;
    samples_ = SamplesOf(*form_, bits_);
  }
  return samples_;
}

}  // namespace assay::mutants
