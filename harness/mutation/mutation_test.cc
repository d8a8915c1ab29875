#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <numeric>

#include "corpus/generate/generate.h"
#include "harness/mutation/bench.h"
#include "harness/mutation/ledger.h"
#include "harness/mutation/mutated_image.h"
#include "harness/mutation/nature.h"
#include "mutants/catalogue.h"
#include "mutants/injection.h"
#include "oracle/structure/meaning.h"

namespace assay {
namespace {

using mutants::Evidence;
using mutants::Outcome;
using oracle::Ending;

Nature NatureNamed(const std::string& id) {
  mutants::Sampler sampler;
  return NatureOf(MutantNamed(id).value(), sampler);
}

TEST(Nature, IsEquivalentOnlyForAllOperands) {
  EXPECT_TRUE(NatureNamed("66-added/add.rm8.r8/64").equivalent);
  EXPECT_TRUE(NatureNamed("vex-w-flipped/vaddps.xmm.xmm.xmmm128/64").equivalent);
  EXPECT_TRUE(NatureNamed("66-added/mov.sreg.r32/64").equivalent);
  // Each of these is harmless for some operands: two equal registers, a scale of 1, a small number.
  EXPECT_FALSE(NatureNamed("direction-flipped/sub.rm64.r64/64").equivalent);
  EXPECT_FALSE(NatureNamed("vvvv-swapped/vsubps.xmm.xmm.xmmm128/64").equivalent);
  EXPECT_FALSE(NatureNamed("scale-lost/lea.r64.m/64").equivalent);
  EXPECT_FALSE(NatureNamed("rex-w-dropped/mov.rm64.simm32/64").equivalent);
  EXPECT_FALSE(NatureNamed("66-added/loop.rel8/32").equivalent);
  EXPECT_FALSE(NatureNamed("lock-dropped/add.rm32.r32/64").equivalent);
}

TEST(Nature, IsSilentIfItKeepsItsLengthAndDecodes) {
  EXPECT_TRUE(NatureNamed("direction-flipped/sub.rm64.r64/64").silent);
  EXPECT_FALSE(NatureNamed("66-dropped/sub.rm16.r16/64").silent);
  EXPECT_FALSE(NatureNamed("next-opcode/add.eax.imm32/64").silent);  // 06 is invalid there.
}

// Kills are blamed on the fault alone, so what is added to it must mean nothing.
TEST(Nature, PaddingAndControlsChangeNoMeaning) {
  const auto bytes = [](const mutants::x86::Fields& fields) {
    const mutants::x86::Code code = Serialize(fields);
    return std::string(code.bytes.begin(), code.bytes.begin() + code.length);
  };
  for (const mutants::Mutant& control : mutants::Controls()) {
    for (const mutants::x86::Form& form : mutants::x86::Forms()) {
      // Here 3e is also `notrack`, which no executor enforces but the structure layer compares.
      const std::string_view name = form.mnemonic.data();
      if (name.ends_with("jmp") || name.ends_with("call")) continue;
      for (const mutants::Encoded& sample : mutants::SamplesOf(form, control.bits)) {
        const std::string good = bytes(sample.fields);
        if (oracle::CountInstructions(good, control.bits) == 0) continue;
        mutants::x86::Fields fields = sample.fields;
        Spoil(control, {form, sample.instruction, fields});
        mutants::PadTo({form, sample.instruction, fields}, good.size() + 1);
        EXPECT_EQ(oracle::CompareEncodings(good, bytes(fields), control.bits),
                  oracle::Likeness::kSame)
            << Id(form) << ": " << ListingOf(good, control.bits).bytes << " and "
            << ListingOf(bytes(fields), control.bits).bytes;
      }
    }
  }
}

TEST(WeighRun, NamesTheCauseAndTrustsNoUnfinishedRun) {
  const oracle::Observation usual = {.ending = Ending::kExit, .standard_output = "ab"};
  const auto weigh = [&](const oracle::Observation& run) { return WeighRun(usual, run); };
  EXPECT_EQ(weigh(usual), Evidence::kNone);
  EXPECT_EQ(weigh({.ending = Ending::kExit, .standard_output = "a"}), Evidence::kOutput);
  EXPECT_EQ(weigh({.ending = Ending::kOutputLimit, .standard_output = "x"}), Evidence::kOutput);
  EXPECT_EQ(weigh({.ending = Ending::kExit, .exit_code = 1, .standard_output = "ab"}),
            Evidence::kExitCode);
  EXPECT_EQ(weigh({.ending = Ending::kSignal, .signal = "SIGILL"}), Evidence::kSignal);
  EXPECT_EQ(weigh({.ending = Ending::kBudget, .standard_output = "a"}), Evidence::kBudget);
  EXPECT_EQ(weigh({.ending = Ending::kUnsupported, .standard_output = "a"}), Evidence::kNone);
  EXPECT_EQ(weigh({.ending = Ending::kUnsupported, .unknown_call = true}), Evidence::kNone);
}

Sweep::Mutants FirstMutants(size_t count) {
  Sweep::Mutants mutants(count);
  std::iota(mutants.begin(), mutants.end(), 0);
  return mutants;
}

// Every program kills every mutant, but that the worker dies where `deadly` says.
Result<void> SweepInto(Ledger& ledger, size_t mutants, size_t programs,
                       const std::function<bool(size_t program, uint32_t mutant)>& deadly) {
  const auto work = [&](size_t program, const Sweep::Mutants& batch) {
    std::vector<Sighting> sightings;
    for (const uint32_t mutant : batch) {
      if (deadly(program, mutant)) raise(SIGKILL);
      sightings.push_back({.mutant = mutant, .ran = true, .evidence = Evidence::kOutput});
    }
    return sightings;
  };
  return RunSweep(
      {.programs = programs,
       .wanted = [&](size_t program) { return ledger.Unkilled(FirstMutants(mutants), program); },
       .work = work,
       .seen = [&](size_t program, const Sighting& it) { ledger.Record(program, it); },
       .advance = [] {}},
      2);
}

TEST(Sweep, AWorkersCrashIsNoKillAndCostsNoOtherMutant) {
  Ledger ledger(10, 2);
  ASSERT_TRUE(SweepInto(ledger, 10, 2, [](size_t program, uint32_t mutant) {
    return mutant == 3 || (mutant == 6 && program == 0);
  }));
  for (uint32_t mutant = 0; mutant < 10; ++mutant) {
    EXPECT_EQ(ledger[mutant].GetOutcome(), mutant == 3 ? Outcome::kSurvived : Outcome::kKilled);
    EXPECT_EQ(ledger[mutant].crashed, mutant == 3);
  }
  EXPECT_EQ(ledger[5].program, 0);
  EXPECT_EQ(ledger[6].program, 1);
}

TEST(Sweep, GivesUpWhenWorkersAlwaysDie) {
  Ledger ledger(1000, 1);
  EXPECT_FALSE(SweepInto(ledger, 1000, 1, [](size_t, uint32_t) { return true; }));
}

TEST(Ledger, KeepsTheFirstKillerWhicheverReportsFirst) {
  Ledger ledger(1, 4);
  ledger.Record(2, {.ran = true, .evidence = Evidence::kSignal});
  EXPECT_THAT(ledger.Unkilled({0}, 1), testing::ElementsAre(0));
  ledger.Record(1, {.ran = true, .evidence = Evidence::kOutput});
  ledger.Record(0, {.evidence = Evidence::kBuild});
  EXPECT_THAT(ledger.Unkilled({0}, 3), testing::IsEmpty());
  EXPECT_EQ(ledger[0].program, 1);
  EXPECT_EQ(ledger[0].evidence, Evidence::kOutput);
}

std::vector<std::string> LoadedBytes(const oracle::Image& image) {
  std::vector<std::string> parts = {image.file};
  for (const oracle::Segment& segment : image.segments) parts.push_back(segment.bytes);
  return parts;
}

void ExpectPatchesEqualRebuilds(const Program& program, std::span<const mutants::Mutant> all) {
  mutants::Recording recording({});
  oracle::Image image = BuildImage(program, recording).value();
  const std::vector<std::string> unmutated = LoadedBytes(image);
  int patched = 0;
  for (const mutants::Mutant& mutant : all) {
    const std::optional<mutants::Impact> impact = recording.ImpactOf(mutant);
    if (!impact || !impact->patches) continue;
    ++patched;
    const Overlay overlay(image, *impact->patches);
    const oracle::Image rebuilt = BuildImage(program, *mutants::Inject(mutant)).value();
    ASSERT_TRUE(LoadedBytes(image) == LoadedBytes(rebuilt)) << mutant.Id();
  }
  EXPECT_GT(patched, 100);
  EXPECT_TRUE(LoadedBytes(image) == unmutated);
}

TEST(Overlay, GivesWhatARebuildGivesOnGeneratedPrograms) {
  const std::vector<mutants::Mutant> all = mutants::Catalogue();
  const std::vector<corpus::GeneratedProgram> programs = corpus::Generate(1);
  for (const auto& [target, bits] : {std::pair("linux64", 64), std::pair("linux32", 32)}) {
    const std::string folder = std::string(target) + '/';
    const auto generated = std::ranges::find_if(
        programs, [&](const corpus::GeneratedProgram& it) { return it.name.starts_with(folder); });
    ASSERT_NE(generated, programs.end());
    ExpectPatchesEqualRebuilds(
        {.target = oracle::FindTarget(target),
         .job = {.target = target, .bits = bits, .sources = {{"/a.s", "/a.s", generated->text}}}},
        all);
  }
}

}  // namespace
}  // namespace assay
