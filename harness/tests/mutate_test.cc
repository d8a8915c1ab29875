#include "harness/system/words.h"
#include "harness/tests/sandbox_testing.h"
#include "reports/mutation/report.h"

namespace assay {
namespace {

using mutants::Evidence;
using mutants::Fate;
using mutants::Outcome;
using testing::HasSubstr;

class Mutate : public Sandbox {
 protected:
  reports::MutationReport Mutants(const Words& arguments) {
    ran_ = Assay(Concatenate({{"mutate", "--json", "out.json"}, arguments}));
    return reports::ReadMutationJson(Read("out.json")).value();
  }

  Fate One(const std::string& path, const std::string& id) {
    const reports::MutationReport report = Mutants({path, "--only", id});
    EXPECT_EQ(report.mutants.size(), 1);
    return report.mutants.at(0);
  }

  ProcessResult ran_;
};

const std::string kFlippedSub = "direction-flipped/sub.rm32.r32/64";
const std::string kSubtracts = ExitProgram("mov $7, %edi; mov $2, %ecx; sub %ecx, %edi");

TEST_F(Mutate, FlippingTheDirectionOfSubMakesManyProgramsDisagreeAtOnce) {
  std::filesystem::copy(SourceFolder() / "corpus/programs/c", Path("c"));
  Words programs;
  for (const char* name : {"calling", "checksums", "compressor", "counting", "ciphers", "tree",
                           "lifetime", "sorting"}) {
    programs.push_back("c/" + std::string(name) + ".c");
    Write(programs.back(), "// assay: variants = [\"O0-att\"]\n" + Read(programs.back()));
  }
  EXPECT_EQ(Count(Check(programs), oracle::Verdict::kAgree), programs.size());
  const reports::CheckReport report =
      Check(Concatenate({programs, {"--layers", "execution", "--mutant", kFlippedSub}}));
  EXPECT_GE(Count(report, oracle::Verdict::kDiffer), 5);
}

TEST_F(Mutate, KeepsTheOutcomesApart) {
  Write("a.s", ExitProgram("mov $7, %edi; mov $2, %ecx; sub %ecx, %edi\n"
                           "add %ecx, %ebx; jmp 1f; xor %ecx, %ebx; 1:"));
  const reports::MutationReport report = Mutants(
      {"a.s", "--only", "direction-flipped/*.rm32.r32/64", "--only", "66-added/or.rm8.r8/64"});
  EXPECT_EQ(ran_.exit_code, 0) << ran_;
  std::map<std::string, std::pair<Outcome, Evidence>> fates;
  for (const Fate& fate : report.mutants) fates[fate.id] = {fate.outcome, fate.evidence};
  EXPECT_EQ(fates.at(kFlippedSub), std::pair(Outcome::kKilled, Evidence::kExitCode));
  EXPECT_EQ(fates.at("direction-flipped/add.rm32.r32/64"),
            std::pair(Outcome::kSurvived, Evidence::kStructure));
  EXPECT_EQ(fates.at("direction-flipped/xor.rm32.r32/64"),
            std::pair(Outcome::kUncovered, Evidence::kStructure));
  EXPECT_EQ(fates.at("direction-flipped/sbb.rm32.r32/64"),
            std::pair(Outcome::kUncovered, Evidence::kNone));
  EXPECT_EQ(fates.at("66-added/or.rm8.r8/64"), std::pair(Outcome::kEquivalent, Evidence::kNone));
  EXPECT_THAT(ran_.standard_output, HasSubstr("survived  direction-flipped/add.rm32.r32/64"));
}

TEST_F(Mutate, ALoopingMutantDiesOfItsBudget) {
  Write("a.s", ExitProgram("xor %edi, %edi; 1: test %edi, %edi; jnz 1b"));
  EXPECT_EQ(One("a.s", "condition-inverted/jne.rel32/64").evidence, Evidence::kBudget);
}

TEST_F(Mutate, ASmallCorpusGetsALowScoreAndAShortReport) {
  Write("a.s", kSubtracts);
  const reports::MutationReport report = Mutants({"a.s", "--min-score", "50"});
  EXPECT_EQ(ran_.exit_code, 1) << ran_;
  EXPECT_GE(report.mutants.size(), 10'000);
  EXPECT_LT(mutants::TallyAll(report.mutants).Score(), 1);
  EXPECT_LT(std::ranges::count(ran_.standard_output, '\n'), 80);
  EXPECT_THAT(ran_.standard_output, HasSubstr("below the minimum of 50%"));
  EXPECT_EQ(Assay({"mutate", "a.s", "--only", kFlippedSub, "--min-score", "100"}).exit_code, 0);
}

TEST_F(Mutate, GivesTheSameOutcomesWhateverTheJobsAndShards) {
  const Words run = {"--case", "generated/*/base-ad[cd].att.s", "--only", "*/ad[cd].rm*"};
  const reports::MutationReport whole = Mutants(Concatenate({run, {"-j", "1"}}));
  ASSERT_GT(mutants::TallyAll(whole.mutants).Of(Outcome::kKilled), 500);
  std::vector<Fate> parts;
  for (const char* shard : {"1/2", "2/2"}) {
    const reports::MutationReport part = Mutants(Concatenate({run, {"-j", "5", "--shard", shard}}));
    parts.insert(parts.end(), part.mutants.begin(), part.mutants.end());
    EXPECT_TRUE(part.controls == whole.controls);
  }
  std::ranges::sort(parts, {}, &Fate::id);
  EXPECT_TRUE(parts == whole.mutants);
}

TEST_F(Mutate, AKilledControlFailsTheRun) {
  Write("reads-itself.s", ExitProgram("1: sub %ecx, %ebx; movzbl 1b(%rip), %edi"));
  Mutants({"reads-itself.s", "--only", kFlippedSub});
  EXPECT_EQ(ran_.exit_code, 1);
  EXPECT_THAT(ran_.standard_output,
              HasSubstr("the harmless control-reversed/all/64 was killed by reads-itself.s"));
}

TEST_F(Mutate, AProgramThatShowsAnAddressKillsNoMutantForMovingIt) {
  Write("a.s", ExitProgram("1: add %ecx, %ebx; mov 8(%rsp), %rdx\n"
                           "2: lea 2b(%rip), %rdi; lea 1b(%rip), %rax; sub %rax, %rdi"));
  EXPECT_EQ(One("a.s", "66-added/add.rm32.r32/64").outcome, Outcome::kSurvived);
  EXPECT_EQ(ran_.exit_code, 0) << ran_;  // Nor the control that widens 8(%rsp).
}

TEST_F(Mutate, ACaseThatMustBeRejectedShowsAMutantButDoesNotKillIt) {
  Write("a.s", "# assay: expect.build = \"reject\"\n" + ExitProgram("mov %sil, %ah"));
  const Fate fate = One("a.s", "high-byte-accepted");
  EXPECT_EQ(fate.outcome, Outcome::kUncovered);
  EXPECT_EQ(fate.evidence, Evidence::kBuild);
}

TEST_F(Mutate, ChecksTheUnmutatedCorpusFirst) {
  Write("corpus/good.s", kSubtracts);
  Write("corpus/wrong.s", "# assay: expect.exit = 9\n" + kSubtracts);
  EXPECT_THAT(Mutants({"corpus", "--only", kFlippedSub}).mutants, testing::IsEmpty());
  EXPECT_EQ(ran_.exit_code, 1);
  EXPECT_THAT(ran_.standard_output, HasSubstr("wrong.s: differ"));

  const reports::MutationReport report = Mutants({"corpus", "--only", kFlippedSub, "--keep-going"});
  EXPECT_THAT(report.programs, testing::ElementsAre("good.s"));
  EXPECT_THAT(report.left_out, testing::ElementsAre(HasSubstr("wrong.s")));
}

TEST_F(Mutate, AnInconclusiveProgramKillsNothing) {
  Write("crashes.s", ExitProgram("mov $1, %ecx; sub %ecx, %ebx; test %ebx, %ebx; jz 1f; ud2; 1:"));
  EXPECT_EQ(One("crashes.s", kFlippedSub).outcome, Outcome::kUncovered);
  EXPECT_EQ(ran_.exit_code, 3);
}

TEST_F(Mutate, ShowsAMutantAndRefusesUnknownOnes) {
  const ProcessResult shown = Assay({"mutate", "--show", kFlippedSub});
  EXPECT_THAT(shown.standard_output,
              testing::ContainsRegex("good:\n29 c8 +sub eax, ecx.*bad:\n2b c8 +sub ecx, eax"));
  EXPECT_EQ(Assay({"mutate", "--list", "--only", kFlippedSub}).standard_output, kFlippedSub + '\n');
  Write("a.s", kSubtracts);
  for (const Words& wrong :
       {Words{"mutate", "--show", "nonesuch"}, Words{"mutate", "a.s", "--only", "nonesuch"},
        Words{"check", "a.s", "--mutant", "nonesuch"}}) {
    const ProcessResult refused = Assay(wrong);
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.standard_error, HasSubstr("`nonesuch`"));
  }
}

TEST_F(Mutate, WritesStrykersSchema) {
  Write("a.s",
        ExitProgram("mov $7, %edi; sub %edi, %ebx; 1: test %edi, %edi; jz 1b; mov %ebx, %edi"));
  const ProcessResult ran =
      Assay({"mutate", "a.s", "--only", "/sub.rm32.r32/64", "--only", "/je.rel32/64", "--only",
             "/or.rm8.r8/64", "--stryker", "s.json"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  for (const char* status : {"Killed", "Timeout", "Survived", "NoCoverage", "Ignored"}) {
    EXPECT_THAT(Read("s.json"), HasSubstr(status));
  }
  const ProcessResult fetched =
      Run({"npm", "install", "--prefix", Path(), "--prefer-offline", "--no-audit",
           "--ignore-scripts", "mutation-testing-report-schema@3.9.0"});
  ASSERT_TRUE(fetched.Succeeded()) << fetched;
  const std::string schema =
      "node_modules/mutation-testing-report-schema/src/mutation-testing-report-schema.json";
  const auto validate = [&](const std::string& file) {
    return Run({"/usr/bin/python3", "-m", "jsonschema", "--instance", file, schema});
  };
  const ProcessResult valid = validate("s.json");
  EXPECT_TRUE(valid.Succeeded()) << valid;
  ASSERT_TRUE(Shell("sed s/NoCoverage/Uncovered/ s.json >wrong.json").Succeeded());
  EXPECT_FALSE(validate("wrong.json").Succeeded());
}

}  // namespace
}  // namespace assay
