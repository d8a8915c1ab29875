#include <fmt/core.h>

#include "corpus/generate/att.h"
#include "corpus/generate/trials.h"
#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

using testing::HasSubstr;

using GenerateTest = Sandbox;

// A set has each trial in one syntax only, so a wrong translation would go unseen there.
TEST_F(GenerateTest, GnuAsGivesEveryTrialTheSameBytesInBothSyntaxes) {
  namespace generate = corpus::generate;
  for (const int mode : {64, 32, 16}) {
    generate::Random random(mode);
    int labels = 0;
    std::string text = fmt::format(".code{}\n", mode);
    for (const generate::Form& decoded : generate::DecodeForms(mode)) {
      // No section may outgrow a 16-bit offset.
      text += fmt::format(".section .text.{}\n", decoded.name);
      for (const generate::Form& form : generate::Spellings(decoded)) {
        for (const std::string& trial : generate::Trials(form, random, labels)) text += trial;
      }
    }
    ASSERT_GT(text.size(), 1'000'000);
    Write("intel.s", ".intel_syntax noprefix\n" + text);
    Write("att.s", generate::ToAtt(text, mode));
    const ProcessResult result = Shell(fmt::format(
        "for name in intel att; do\n"
        "  as --{} $name.s -o it.o 2>>said && objdump -sr it.o >$name.txt || exit\n"
        "done\n"
        "cmp intel.txt att.txt && ! grep -v -e 'Assembler messages' -e 'translating to .f' said",
        mode == 64 ? 64 : 32));
    EXPECT_EQ(result.exit_code, 0) << mode << result;
  }
}

TEST_F(GenerateTest, AnotherSeedAgreesOnBothExecutors) {
  const ProcessResult result = Assay({"generate", "new folder/set", "--seed", "99"});
  ASSERT_EQ(result.exit_code, 0) << result;
  EXPECT_THAT(result.standard_output, HasSubstr(" programs from seed 99 in new folder/set"));
  const reports::CheckReport report =
      Check({"new folder/set", "--executor", "both", "--case", "*/flow-*", "--case", "*/string-*",
             "--case", "*/base-div*", "--case", "*/x87-fsub*", "--case", "*/avx2gather-*"});
  EXPECT_GT(report.records.size(), 40);
  for (const reports::Record& record : report.records) {
    EXPECT_FALSE(record.Fails()) << record.name << ": " << record.judgement.reason;
  }
}

TEST_F(GenerateTest, ExecutionAloneSeesOneWrongForm) {
  ASSERT_EQ(Assay({"generate", "set"}).exit_code, 0);
  // Signed for unsigned, in the memory form only.
  const reports::CheckReport report =
      Check({"set", "--layers", "execution", "--case", "linux64/sse4-*", "--candidate-cmd",
             GnuAfterSed(R"(s/pmaxud\(.*[[(]\)/pmaxsd\1/)")});
  EXPECT_EQ(reports::Count(report, oracle::Verdict::kDiffer), 2);
  EXPECT_EQ(reports::Count(report, oracle::Verdict::kAgree), report.records.size() - 2);
}

TEST_F(GenerateTest, CsmithsProgramsExpectWhatTheyPrintWithTheCLibrary) {
  const ProcessResult ran = Assay({"generate", "set", "--csmith", "1", "--seed", "5"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  Write("set/csmith-linux64-5.c",
        "// assay: variants = [\"O0-att\"]\n" + Read("set/csmith-linux64-5.c"));
  EXPECT_EQ(CheckOne({"set"}).verdict, oracle::Verdict::kAgree);
  Write("set/csmith-linux64-5.out", "checksum = 0\n");
  EXPECT_EQ(CheckOne({"set"}).cause, "expected stdout");
}

TEST_F(GenerateTest, SaysWhereItCannotWrite) {
  Write("taken", "a file");
  const ProcessResult result = Assay({"generate", "taken"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.standard_error, HasSubstr("taken"));
  EXPECT_EQ(Read("taken"), "a file");
}

}  // namespace
}  // namespace assay
