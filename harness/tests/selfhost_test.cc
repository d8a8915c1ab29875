// smith builds itself from g++'s assembly, with no other assembler or linker on the way.
#include "harness/pipeline/selection.h"
#include "harness/system/words.h"
#include "harness/tests/sandbox_testing.h"
#include "harness/toolchains/smith.h"

namespace assay {
namespace {

class SelfHost : public Sandbox {
 protected:
  void SetUp() override {
    setenv("LC_ALL", "C", 1);  // The shell then orders files as a library does.
    const ProcessResult built = Shell("smith " + sources_ + " -o first");
    ASSERT_TRUE(built.Succeeded()) << built;
  }

  // The ordinary smith runs in this process, and the self-built one as a command.
  void ExpectSameBuild(const BuildJob& job, const std::string& name) const {
    const smith::Options options = SmithOptions(job);
    Words words = {Path("first"), "-o", "image"};
    if (options.elf32) words.emplace_back("--32");
    if (job.script) words.insert(words.end(), {"-T", options.script});
    for (const std::string& folder : options.include_folders) {
      words.insert(words.end(), {"-I", folder});
    }
    const ProcessResult ran = Run(Concatenate({words, options.inputs}));
    const Built ordinary = AsBuilt(RunSmith(job, options));
    ASSERT_EQ(ran.exit_code, ordinary.Succeeded() ? 0 : 1) << name << ": " << ran;
    EXPECT_TRUE(!ordinary.Succeeded() || Read("image") == ordinary.image) << name;
  }

  const std::string sources_ =
      JoinWords({BuiltProgram("../share/assay/built/smith")}) + "/smith*.s";
};

TEST_F(SelfHost, TheResultRebuildsItselfByteForByte) {
  const ProcessResult rebuilt = Shell("./first " + sources_ + " -o second && cmp first second");
  EXPECT_TRUE(rebuilt.Succeeded()) << rebuilt;
}

TEST_F(SelfHost, ItAlsoDoesSoThroughALibraryOfTextObjects) {
  const ProcessResult rebuilt =
      Shell("set -e; mkdir lib; for s in " + sources_ +
            "; do ./first -r \"$s\" -o \"lib/${s##*/}\"; done;"
            " echo .section .note.GNU-stack >empty.s; touch real; ln -s real second;"
            " ./first --library lib empty.s -o second; cmp first real");
  EXPECT_TRUE(rebuilt.Succeeded()) << rebuilt;
}

TEST_F(SelfHost, TheResultBuildsTheWholeCorpusToTheSameBytes) {
  const std::unique_ptr<Pipeline> pipeline = Pipeline::Open({}).value();
  Console console{std::cout, std::cerr};
  Selection selection = SelectCases(*pipeline, console).value();
  std::erase_if(selection.cases, [](const corpus::Case& subject) {
    return !oracle::FindTarget(subject.target)->x86;
  });
  ASSERT_GT(selection.cases.size(), 100);
  ASSERT_TRUE(pipeline->Anticipate(selection.cases));
  for (const corpus::Case& subject : selection.cases) {
    for (const std::string& variant : pipeline->GetPreparer().Variants(subject)) {
      const Program program = pipeline->GetPreparer().Prepare(subject, variant).value();
      ASSERT_FALSE(program.front_end_failure) << subject.name;
      ExpectSameBuild(program.job, subject.name + " " + variant);
    }
  }
}

}  // namespace
}  // namespace assay
