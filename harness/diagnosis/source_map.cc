#include "harness/diagnosis/source_map.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/diagnosis/distances.h"
#include "harness/diagnosis/facts.h"
#include "harness/system/words.h"
#include "harness/toolchains/recipe.h"
#include "oracle/elf.h"
#include "oracle/structure/structure.h"
#include "oracle/structure/transfer.h"

namespace assay {
namespace {

// GNU's tools, told to keep every label and to write ELF whatever the script says.
std::unique_ptr<Toolchain> MakeTwinToolchain(int bits) {
  const std::string link = fmt::format(
      "ld -m elf_{{arch}} -static --oformat={} --discard-none --noinhibit-exec {{script_option}} "
      "{{objects}} -o {{output}}",
      bits == 64 ? "elf64-x86-64" : "elf32-i386");
  const Steps steps = {*SplitWords("as --{bits} -L -I {include} {source} -o {object}"),
                       *SplitWords(link)};
  return MakeRecipeToolchain("gnu", {.steps = {{kAnyTarget, steps}}}, ProcessCall{}.time_limit);
}

std::optional<oracle::Image> BuildTwin(Toolchain& toolchain, const BuildJob& job) {
  if (toolchain.Lacks(job.target, job.script.has_value())) return std::nullopt;
  Result<Built> built = toolchain.Build(job);
  if (!built || !built->Succeeded()) return std::nullopt;
  auto image = oracle::LoadElf(std::move(built->image));
  return image ? std::optional(std::move(*image)) : std::nullopt;
}

// A flat image leaves out the zeros at its end.
bool HoldsTheSame(const oracle::Image& twin, const oracle::Image& reference) {
  const oracle::View ours(twin);
  const oracle::View theirs(reference);
  return std::ranges::all_of(twin.sections, [&](const oracle::Section& section) {
    const uint64_t address = section.address;
    return (address >= theirs.End() && ours.StoredAt(address).empty()) ||
           CommonLength(ours, address, theirs, address, section.size) == section.size;
  });
}

}  // namespace

const SourceLine* SourceMap::LineAt(uint64_t address) {
  if (!Facts()) return nullptr;
  if (pieces_) {
    const auto after = pieces_->upper_bound(address);
    if (after == pieces_->begin()) return nullptr;
    const oracle::Piece& piece = std::prev(after)->second;
    if (address >= piece.end.candidate) return nullptr;
    address = std::min(address - piece.start.Shift(), piece.end.reference - 1);
  }
  return listing_ ? listing_->LineAt(address) : nullptr;
}

bool SourceMap::MeasuresCode() {
  if (!measures_code_) measures_code_ = MayMeasureCode(program_.job);
  return *measures_code_;
}

const oracle::SourceFacts* SourceMap::Facts() {
  if (!std::exchange(tried_, true)) Build();
  return listing_ ? &facts_ : nullptr;
}

void SourceMap::Build() {
  const BuildJob& job = program_.job;
  const std::unique_ptr<Toolchain> gnu = MakeTwinToolchain(job.bits);
  std::optional<oracle::Image> twin;
  // The reference may take a dialect that GNU as does not.
  for (const auto& [toolchain, quote] : {std::pair(gnu.get(), true), std::pair(gnu.get(), false),
                                         std::pair(&reference_toolchain_, false)}) {
    Result<MarkedProgram> marked = MarkStatements(program_, quote);
    if (marked) twin = BuildTwin(*toolchain, marked->program.job);
    if (!twin) continue;
    listing_.emplace(std::move(marked->lines), *twin);
    facts_ = FactsOf(*listing_, job.bits, job.script ? job.script->text : "");
    break;
  }
  if (!twin || HoldsTheSame(*twin, reference_)) return;

  std::erase_if(twin->symbols, [](const oracle::Symbol& symbol) { return MarkNamed(symbol.name); });
  twin->bits = reference_.bits;
  if (!oracle::ElfBits(reference_.file)) twin->entry = reference_.entry;
  oracle::Builds builds(*twin, reference_, {});
  builds.Learn(facts_);
  const oracle::StructureComparison comparison = oracle::CompareBuilds(builds, {});
  // A reference that adds a library starts there, or has calls into it that lead nowhere in the
  // twin.
  const bool complete =
      comparison.pairing.Joins(builds, {twin->entry, reference_.entry}, twin->bits) &&
      std::ranges::none_of(comparison.differences, [](const oracle::Difference& difference) {
        return difference.kind == oracle::Difference::Kind::kInstruction &&
               difference.field == oracle::kBranchTarget;
      });
  facts_ = oracle::FactsOfCandidate(builds, comparison.pairing);
  facts_.complete = complete;
  pieces_.emplace();
  for (const auto& [address, piece] : comparison.pairing.Pieces()) {
    pieces_->emplace(piece.start.candidate, piece);
  }
}

}  // namespace assay
