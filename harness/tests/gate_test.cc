// The baseline, the nightly gate, and shards.
#include <fmt/core.h>

#include "harness/system/words.h"
#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

using testing::HasSubstr;

class Gate : public Sandbox {
 protected:
  Gate() {
    Write("cases/sub.s", ExitProgram("mov $10, %edi\nmov $3, %ecx\nsub %ecx, %edi"));
    Write("cases/add.s", ExitProgram("mov $10, %edi\nmov $3, %ecx\nadd %ecx, %edi"));
    Write("cases/nop.s", ExitProgram("nop"));
  }

  // With few mutants and no fresh programs, unless `more` says otherwise.
  ProcessResult Night(const Words& more = {}, const std::string& time = "0") {
    Words words = {"nightly", "cases", "--out",  "night",
                   "--time",  time,    "--only", "direction-flipped/*"};
    words.insert(words.end(), more.begin(), more.end());
    return Assay(words);
  }
};

TEST_F(Gate, AnEntryExcusesOneFailureAndIsNamedWhenItStopsFailing) {
  const auto check = [&](const std::string& fault, const std::string& flag) {
    return Assay({"check", "cases", "--baseline", "known.toml", "--candidate-cmd",
                  GnuAfterSed(fault), flag});
  };
  EXPECT_EQ(check("s/^sub/xor/", "--no-cache").exit_code, 2);
  EXPECT_EQ(check("s/^sub/xor/", "--update-baseline").exit_code, 0);
  EXPECT_EQ(check("s/^sub/xor/", "--no-cache").exit_code, 0);
  EXPECT_EQ(check("s/^sub.*/ud2/", "--no-cache").exit_code, 1);
  EXPECT_EQ(check("s/^sub/xor/; s/^add/xor/", "--no-cache").exit_code, 1);
  const ProcessResult fixed = check("", "--no-cache");
  EXPECT_EQ(fixed.exit_code, 0);
  EXPECT_THAT(fixed.standard_output, HasSubstr("no longer fails as the baseline says: sub.s"));
}

TEST_F(Gate, ASecondFaultDoesNotHideBehindAnExcusedOne) {
  Write("two.s", ExitProgram("mov $10, %edi\nmov $3, %ecx\nsub %ecx, %edi\ninc %edi"));
  Check({"two.s", "--baseline", "known.toml", "--update-baseline", "--candidate-cmd",
         GnuAfterSed("s/^sub/xor/")});
  EXPECT_EQ(ExitCode(Check({"two.s", "--baseline", "known.toml", "--candidate-cmd",
                            GnuAfterSed("s/^sub/xor/; s/^inc/dec/")})),
            1);
}

TEST_F(Gate, AFaultInOneVariantDoesNotHideBehindAnothers) {
  Write("a.c",
        "// assay: variants = [\"O0-att\", \"O2-att\"]\nint main(void) {\n#ifdef __OPTIMIZE__\n"
        "__asm__(\"cmc\");\n#else\n__asm__(\"stc\");\n#endif\nreturn 0;\n}\n");
  const Words check = {"a.c", "--baseline", "known.toml", "--candidate-cmd"};
  Check(Concatenate({check, {GnuAfterSed("s/\\bstc/clc/"), "--update-baseline"}}));
  EXPECT_EQ(ExitCode(Check(Concatenate({check, {GnuAfterSed("s/\\bstc/clc/")}}))), 0);
  EXPECT_EQ(ExitCode(Check(Concatenate({check, {GnuAfterSed("s/\\bstc/clc/; s/\\bcmc/clc/")}}))),
            1);
}

TEST_F(Gate, ANewFindingFailsWithAReproducerAndAnAnnotation) {
  EXPECT_EQ(Night().exit_code, 0);
  EXPECT_THAT(Read("night/summary.md"), HasSubstr("the gate holds"));

  const Words faulty = {"--candidate-cmd", GnuAfterSed("s/^sub/xor/")};
  EXPECT_EQ(Night(faulty).exit_code, 1);
  EXPECT_THAT(Read("night/annotations.txt"),
              testing::StartsWith("::error file=cases/sub.s,line=5,"));
  EXPECT_THAT(Read("night/junit.xml"), HasSubstr("<failure"));
  EXPECT_THAT(Read("night/index.html"), HasSubstr("sub %ecx, %edi"));
  EXPECT_EQ(CheckOne({"night/reproducers", faulty[0], faulty[1]}).verdict,
            oracle::Verdict::kDiffer);

  EXPECT_EQ(Night({faulty[0], faulty[1], "--update-baseline"}).exit_code, 0);
  EXPECT_EQ(Night(faulty).exit_code, 0);
  EXPECT_FALSE(std::filesystem::exists(Path("night/reproducers")));
}

TEST_F(Gate, AWeakerCorpusFails) {
  EXPECT_EQ(Night({"--update-baseline"}).exit_code, 0);
  EXPECT_EQ(Night().exit_code, 0);
  EXPECT_EQ(Night({"--min-score", "99"}).exit_code, 1);

  Write("cases/sub.s", ExitProgram("sub %ecx, %edx"));
  const ProcessResult weaker = Night();
  EXPECT_EQ(weaker.exit_code, 1);
  EXPECT_THAT(weaker.standard_output, HasSubstr("no longer killed: direction-flipped/sub."));

  EXPECT_EQ(Night({"--update-baseline"}).exit_code, 0);
  std::filesystem::remove(Path("cases/nop.s"));
  const ProcessResult smaller = Night();
  EXPECT_EQ(smaller.exit_code, 1);
  EXPECT_THAT(smaller.standard_output, HasSubstr("1 case vanished: nop.s"));
}

TEST_F(Gate, AnUpdateFromSomeMutantsSaysNothingOfTheOthers) {
  const auto night = [&](const Words& more) {
    return Assay(Concatenate({{"nightly", "cases", "--out", "night", "--time", "0"}, more}));
  };
  night({"--only", "direction-flipped/sub.rm32.r32/64", "--update-baseline"});
  night({"--only", "direction-flipped/add.rm32.r32/64", "--update-baseline"});
  EXPECT_EQ(Night().exit_code, 0);
  Write("cases/sub.s", ExitProgram("sub %ecx, %edx"));
  EXPECT_THAT(Night().standard_output,
              HasSubstr("1 mutant no longer killed: direction-flipped/sub."));
}

TEST_F(Gate, FreshProgramsFindWhatTheCasesMiss) {
  const ProcessResult ran =
      Night({"--seed", "5", "--candidate-cmd", GnuAfterSed("s/^\\s*ret$/ud2/")}, "1e-3");
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.standard_output, HasSubstr("differ: fresh/500000/linux64/"));
  EXPECT_THAT(Read("night/nightly.json"), HasSubstr("\"seed\": 5"));
}

TEST_F(Gate, HistoryIsPlotted) {
  Night({"--history", "history"});
  Write("history/night-damaged.json", "{");
  const ProcessResult ran = Night({"--history", "history", "--min-score", "99"});
  EXPECT_THAT(ran.standard_error, HasSubstr("night-damaged.json: not plotted"));
  EXPECT_EQ(Shell("grep -o '<circle' night/index.html | wc -l").standard_output, "4\n");
}

TEST_F(Gate, AKilledRunNeverReadsAsAPass) {
  EXPECT_EQ(Night().exit_code, 0);
  WriteScript("killer", "kill -KILL $(cat assay.id)");
  Shell(
      "echo $$ > assay.id; TMPDIR=$PWD exec assay nightly cases --out night --candidate-cmd "
      "./killer");
  EXPECT_THAT(Read("night/summary.md"), HasSubstr("did not finish"));
  EXPECT_THAT(Read("night/junit.xml"), HasSubstr("<failure"));
  EXPECT_FALSE(std::filesystem::exists(Path("night/nightly.json")));
}

TEST_F(Gate, AFolderThatItDidNotWriteIsNotCleared) {
  Write("night/reproducers/mine.s", "precious");
  EXPECT_EQ(Night().exit_code, 2);
  EXPECT_EQ(Read("night/reproducers/mine.s"), "precious");
}

TEST_F(Gate, ItsOwnCasesAreNotCleared) {
  EXPECT_EQ(Night().exit_code, 0);
  Write("night/reproducers/a.s", ExitProgram(""));
  EXPECT_EQ(Night({"night/reproducers/"}).exit_code, 2);
  EXPECT_EQ(Read("night/reproducers/a.s"), ExitProgram(""));
}

TEST_F(Gate, MergedShardsEqualTheWhole) {
  const std::string candidate = GnuAfterSed("s/^sub/xor/");
  for (const std::string& command :
       {"check cases --candidate-cmd \"" + candidate + "\" --json $part.json \"$@\"",
        std::string(
            "mutate cases --only 'direction-flipped/*' --min-score 50 --json $part.json \"$@\""),
        std::string("nightly cases --only 'direction-flipped/*' --min-score 50 --time 0 --out "
                    "$part \"$@\"; "
                    "code=$?; cp $part/nightly.json $part.json; return $code")}) {
    for (const int count : {2, 5}) {
      const ProcessResult ran =
          Shell(fmt::format("run() {{ part=$1; shift; assay {0}; }}; run whole; whole=$?; "
                            "for k in $(seq {1}); do run part$k --shard $k/{1}; done; "
                            "assay merge $(seq -f part%g.json {1} | tac) --json merged.json; "
                            "[ $? = 1 -a $whole = 1 ] && cmp whole.json merged.json",
                            command, count));
      EXPECT_EQ(ran.exit_code, 0) << command << ran;
    }
  }
}

TEST_F(Gate, MergeRefusesShardsThatAreNotOneWholeRun) {
  Assay({"check", "cases", "--shard", "1/2", "--json", "1.json"});
  Assay({"check", "cases", "--shard", "2/2", "--json", "2.json"});
  Write("cases/nop.s", ExitProgram("nop; nop"));
  Assay({"check", "cases", "--shard", "2/2", "--json", "later.json"});
  Write("cut.json", Read("2.json").substr(0, 200));
  EXPECT_EQ(Assay({"merge", "2.json", "1.json"}).exit_code, 0);
  for (const auto& [other, message] : {std::pair{"1.json", "doubled"},
                                       {"later.json", "different runs"},
                                       {"cut.json", "damaged"},
                                       {"--junit=x", "2/2 is missing"}}) {
    const ProcessResult ran = Assay({"merge", "1.json", other});
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.standard_error, HasSubstr(message));
  }
}

}  // namespace
}  // namespace assay
