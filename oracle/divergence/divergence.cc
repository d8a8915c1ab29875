#include "oracle/divergence/divergence.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "oracle/divergence/effect.h"
#include "oracle/explain/explain.h"

namespace assay::oracle {
namespace {

using Kind = Difference::Kind;

// Bounds on tracing, which is a hundred times slower than running.
constexpr uint64_t kMostInstructions = 20'000'000;
constexpr uint64_t kMostInstructionsWatchingData = 1'000'000;
constexpr size_t kMostStepsInFull = 50'000;

// A wrong instruction may give the right result at first.
constexpr size_t kMostExecutions = 256;
constexpr uint64_t kMostAfterFirst = 4'000;

using Suspects = std::map<uint64_t, const Difference*>;

const Difference* DataIn(const Suspects& data, uint64_t address, uint64_t size) {
  const auto found = data.lower_bound(address);
  return found != data.end() && found->first - address < size ? found->second : nullptr;
}

const Difference* MetBy(const Builds& builds, const Step& step, const Suspects& code,
                        const Suspects& data) {
  if (const auto own = code.find(step.before.instruction); own != code.end()) return own->second;
  for (const MemoryAccess& access : step.accesses) {
    const Difference* read = DataIn(data, builds.reference.Linked(access.address), access.size);
    if (read && access.reads) return read;
  }
  return nullptr;
}

// The effect of the first of the reference's `steps`, or of a later execution of that instruction.
std::string EffectOf(const Builds& builds, const Pairing& pairing, const Runner& runner,
                     const Trace& ours, uint64_t their_address, const Suspects& data) {
  const uint64_t our_address = ours.steps.front().before.instruction;
  TracePlan plan{.wants = [&](uint64_t address) { return address == their_address; },
                 .most_steps = kMostExecutions,
                 .most_instructions = 4 * ours.instructions,
                 .most_after_first = kMostAfterFirst};
  if (!data.empty()) {
    // Only when it reads the wrong data.
    plan.wants = [](uint64_t) { return false; };
    plan.wants_read = [&](uint64_t address, uint64_t size) {
      return DataIn(data, address, size) != nullptr;
    };
  }
  const Trace theirs = Record(runner, builds.candidate, plan);
  size_t count = 0;
  for (const Step& step : ours.steps) {
    if (step.before.instruction != our_address || count == theirs.steps.size()) continue;
    const std::string effect =
        DifferingEffect(builds, pairing, step, theirs.steps[count++], theirs.observation);
    if (!effect.empty())
      return count == 1 ? effect : fmt::format("{} (execution {})", effect, count);
  }
  return count == 0 ? "" : "none yet on general and SSE registers, flags or memory";
}

Site SiteOf(const Step& step) {
  const uint64_t address = step.before.instruction;
  return {address, HexBytes(step.bytes), Disassemble(step.bytes, step.bits, address)};
}

}  // namespace

Judgement FirstDifferenceMet(const Builds& builds, const StructureComparison& comparison,
                             const Runner& runner) {
  const Difference* first = &comparison.differences.front();
  if (first->kind == Kind::kLayout) return Describe(builds, *first);

  // A wrong address may be a mere result of wrong code or data, wherever that is.
  Suspects code;
  Suspects data;
  for (const Difference& difference : comparison.differences) {
    const uint64_t address = difference.at.reference;
    if (difference.kind == Kind::kData) {
      data.emplace(address, &difference);
    } else if ((difference.kind == first->kind || builds.ExecutedAs(address)) &&
               (difference.kind != Kind::kDerived || data.empty())) {
      code.emplace(address, &difference);
    }
  }
  TracePlan plan{.wants = [&](uint64_t address) { return code.contains(address); },
                 .most_steps = kMostExecutions,
                 .most_instructions = kMostInstructions,
                 .most_after_first = kMostAfterFirst};
  if (code.empty()) {
    plan.most_instructions = kMostInstructionsWatchingData;
    plan.wants_read = [&](uint64_t address, uint64_t size) {
      return DataIn(data, address, size) != nullptr;
    };
  }
  const bool never_runs =
      !code.empty() && builds.HasCoverage() && std::ranges::none_of(code, [&](const auto& suspect) {
        return builds.ExecutedAs(suspect.first).has_value();
      });
  const Trace ours = never_runs ? Trace{} : Record(runner, builds.reference, plan);
  if (ours.steps.empty()) {
    const auto executed = std::ranges::find_if(
        code, [&](const auto& suspect) { return builds.ExecutedAs(suspect.first).has_value(); });
    Judgement judgement = Describe(builds, executed == code.end() ? *first : *executed->second);
    if (never_runs) judgement.divergence->effect = "none: this run never executes it";
    return judgement;
  }

  const Step& step = ours.steps.front();
  first = MetBy(builds, step, code, data);
  Judgement judgement = Describe(builds, *first);
  const Suspects their_data =
      first->bits == 0 ? Suspects{{first->at.candidate, first}} : Suspects{};
  std::string effect =
      EffectOf(builds, comparison.pairing, runner, ours, first->at.candidate, their_data);
  if (first->bits == 0 && !effect.empty()) {
    effect = fmt::format("after `{}` reads it, {}", SiteOf(step).text, effect);
  }
  judgement.divergence->effect = std::move(effect);
  return judgement;
}

std::optional<Divergence> FirstDifferingEffect(const Builds& builds, const Pairing& pairing,
                                               const Runner& runner) {
  const auto record = [&](const View& image) {
    return Record(runner, image,
                  {.wants = [](uint64_t) { return true; },
                   .skips_no_ops = true,
                   .most_steps = kMostStepsInFull,
                   .most_instructions = kMostInstructions,
                   .most_after_first = kMostInstructions});
  };
  // One build may jump over padding that the other runs through.
  const auto without_jumps = [](Trace trace) {
    std::erase_if(trace.steps, [](const Step& step) {
      return step.after && (step.bytes.starts_with('\xeb') || step.bytes.starts_with('\xe9'));
    });
    return trace;
  };
  const Trace ours = without_jumps(record(builds.reference));
  const Trace theirs = without_jumps(record(builds.candidate));
  const size_t count = std::min(ours.steps.size(), theirs.steps.size());
  const auto divergence_at = [&](size_t i, std::string effect) {
    return Divergence{.reference = SiteOf(ours.steps[i]),
                      .candidate = SiteOf(theirs.steps[i]),
                      .effect = std::move(effect)};
  };

  // Values computed from addresses differ for no fault, so a fault or a branch is better evidence.
  std::optional<Divergence> first_value;
  for (size_t i = 0; i < count; ++i) {
    const Step& our = ours.steps[i];
    const Step& their = theirs.steps[i];
    std::string effect = DifferingEffect(builds, pairing, our, their, theirs.observation);
    if (effect.empty()) continue;
    if (our.after && !their.after) return divergence_at(i, std::move(effect));
    if (!first_value) first_value = divergence_at(i, std::move(effect));
    if (pairing.Contradicts(builds, {our.before.instruction, their.before.instruction})) break;
  }
  return first_value;
}

}  // namespace assay::oracle
