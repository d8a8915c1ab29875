#include "harness/mutation/bench.h"

#include <algorithm>

#include "harness/mutation/mutated_image.h"
#include "harness/pipeline/judge.h"
#include "mutants/injection.h"
#include "oracle/loaded_memory.h"
#include "oracle/structure/structure.h"

namespace assay {
namespace {

using mutants::Evidence;
using mutants::Impact;
using mutants::Mutant;
using oracle::Ending;
using oracle::ExecutedBlock;
using oracle::Observation;

std::vector<ExecutedBlock> MergeBlocks(std::vector<ExecutedBlock> blocks) {
  std::ranges::sort(blocks, {}, &ExecutedBlock::address);
  std::vector<ExecutedBlock> merged;
  for (const ExecutedBlock& block : blocks) {
    if (merged.empty() || block.address - merged.back().address > merged.back().size) {
      merged.push_back(block);
    }
    ExecutedBlock& last = merged.back();
    last.size = std::max<uint64_t>(last.size, block.address + block.size - last.address);
  }
  return merged;
}

// Where real mode, and a kernel before it pages, run the code that is linked at `address`.
uint64_t PhysicalAddress(const oracle::Image& image, uint64_t address) {
  for (const oracle::Segment& segment : image.segments) {
    const uint64_t within = address - segment.address;
    if (within < segment.size) return segment.physical_address + within;
  }
  return address;
}

// An int3 on each instruction.
std::vector<mutants::Patch> Breakpoints(const oracle::Image& image, const Impact& impact) {
  std::vector<mutants::Patch> patches;
  for (const oracle::Segment& segment : image.segments) {
    for (const uint64_t address : impact.addresses) {
      const uint64_t within = address - segment.address;
      if (within < segment.bytes.size()) patches.push_back({segment.file_offset + within, "\xcc"});
    }
  }
  return patches;
}

}  // namespace

Evidence WeighRun(const Observation& usual, const Observation& mutated) {
  if (!usual.standard_output.starts_with(mutated.standard_output)) return Evidence::kOutput;
  if (mutated.ending == Ending::kUnsupported ||
      CompareObservations(usual, mutated, {}).verdict != oracle::Verdict::kDiffer) {
    return Evidence::kNone;
  }
  if (mutated.ending != Ending::kExit && mutated.ending != Ending::kSignal)
    return Evidence::kBudget;
  if (mutated.signal != usual.signal) return Evidence::kSignal;
  return mutated.exit_code != usual.exit_code ? Evidence::kExitCode : Evidence::kOutput;
}

Bench::Bench(Pipeline& pipeline, const Program& program, std::span<const Mutant* const> mutants)
    : pipeline_(pipeline),
      program_(program),
      recording_(mutants),
      image_(BuildImage(program, recording_)) {}

Bench::Finding Bench::Execute(const Mutant& mutant) {
  std::optional<Impact> impact = recording_.ImpactOf(mutant);
  if (!impact) return std::nullopt;
  if (!image_) {
    if (!BuildImage(program_, *mutants::Inject(mutant))) return std::nullopt;
    return Sighting{.evidence = Evidence::kBuild};
  }
  if (!MayExecute(*impact)) return Sighting{};
  if (!impact->patches) return ExecuteRebuilt(mutant, *impact);

  const Evidence evidence = TryPatches(std::move(*impact->patches));
  return Sighting{.ran = Kills(evidence) || DoesExecute(*impact), .evidence = evidence};
}

Bench::Finding Bench::ExecuteRebuilt(const Mutant& mutant, const Impact& impact) {
  const std::optional<oracle::Image> image = BuildImage(program_, *mutants::Inject(mutant));
  if (image && image->file == image_->file) return std::nullopt;
  if (!image) {
    const bool only_too_long =
        impact.resizes && !BuildImage(program_, *mutants::InjectSham(mutant));
    return Sighting{.evidence = only_too_long ? Evidence::kNone : Evidence::kBuild};
  }
  const Observation run = Run(*image, Usual().standard_output);
  const Evidence evidence = WeighRun(Usual(), run);
  if (evidence == Evidence::kNone) return Sighting{.ran = DoesExecute(impact)};
  const Result<bool> only_layout =
      mutant.ChangesInstructions() ? impact.resizes && !PassesSham(mutant, run) : DependsOnLayout();
  return only_layout.transform([&](bool excused) {
    return std::optional(Sighting{.ran = true, .evidence = excused ? Evidence::kNone : evidence});
  });
}

// Whether the program, moved as the mutant moves it, gets right what the mutant's run got wrong.
bool Bench::PassesSham(const Mutant& mutant, const Observation& mutated) {
  const std::optional<oracle::Image> sham = BuildImage(program_, *mutants::InjectSham(mutant));
  if (!sham) return false;
  const std::string& output = Usual().standard_output;
  const std::string right(output.begin(),
                          std::ranges::mismatch(output, mutated.standard_output).in1);
  const Observation run = Run(*sham, right);
  if (run.standard_output.size() > right.size()) {
    return output.starts_with(run.standard_output);
  }
  return run.ending != Ending::kUnsupported && WeighRun(Usual(), run) == Evidence::kNone;
}

Result<bool> Bench::DependsOnLayout() {
  if (depends_on_layout_) return *depends_on_layout_;
  return assay::DependsOnLayout(pipeline_, program_, Usual()).transform([&](bool depends) {
    return depends_on_layout_.emplace(depends);
  });
}

Bench::Finding Bench::Inspect(const Mutant& mutant) {
  std::optional<Impact> impact = recording_.ImpactOf(mutant);
  if (!impact || !image_) return std::nullopt;
  if (!sources_) {
    Result<Trial> reference = pipeline_.TryReference(program_);
    if (!reference) return Fail(reference);
    if (!reference->image) return Fail("the reference no longer builds a program that it built");
    reference_ = std::move(*reference);
    sources_.emplace(program_, *reference_.image, pipeline_.Reference());
  }
  bool differs = false;
  if (impact->patches) {
    const Overlay overlay(*image_, std::move(*impact->patches));
    differs = StructureDiffers(*image_);
  } else if (const auto image = BuildImage(program_, *mutants::Inject(mutant))) {
    differs = StructureDiffers(*image);
  }
  return differs ? std::optional(Sighting{.evidence = Evidence::kStructure}) : std::nullopt;
}

bool Bench::StructureDiffers(const oracle::Image& image) {
  if (!program_.target->x86) {
    return CompareLoadedMemory(*reference_.image, image).verdict == oracle::Verdict::kDiffer;
  }
  oracle::Builds builds(*reference_.image, image, reference_.coverage);
  const oracle::StructureComparison comparison =
      CompareBuilds(builds, {.scripted = program_.job.script.has_value(), .source = &*sources_});
  return Conclude(builds, comparison).verdict == oracle::Verdict::kDiffer;
}

const Observation& Bench::Usual() {
  if (!usual_) {
    usual_ = pipeline_.GetExecutors()
                 .For(*program_.target)
                 .Run(*image_, program_.inputs, program_.limits, {.coverage = &executed_});
    executed_ = MergeBlocks(std::move(executed_));
  }
  return *usual_;
}

// It ends as soon as it writes what `expected_output` does not hold.
Observation Bench::Run(const oracle::Image& image, const std::string& expected_output) {
  return pipeline_.GetExecutors()
      .For(*program_.target)
      .Run(image, program_.inputs, CandidateLimits(Usual(), program_.limits),
           {.expected_output = &expected_output});
}

Evidence Bench::TryPatches(std::vector<mutants::Patch> patches) {
  const Observation& usual = Usual();
  const Overlay overlay(*image_, std::move(patches));
  return WeighRun(usual, Run(*image_, usual.standard_output));
}

bool Bench::MayExecute(const Impact& impact) {
  Usual();
  if (impact.addresses.empty() || executed_.empty()) return true;
  const auto executed = [&](uint64_t address) {
    const auto after = std::ranges::upper_bound(executed_, address, {}, &ExecutedBlock::address);
    return after != executed_.begin() && address - after[-1].address < after[-1].size;
  };
  return std::ranges::any_of(impact.addresses, [&](uint64_t address) {
    return executed(address) || executed(PhysicalAddress(*image_, address));
  });
}

// Given MayExecute. Where the executor tells nothing of what ran, breakpoints do.
bool Bench::DoesExecute(const Impact& impact) {
  if (impact.addresses.empty() || !executed_.empty()) return true;
  return Kills(TryPatches(Breakpoints(*image_, impact)));
}

}  // namespace assay
