#include <gmock/gmock.h>
#include <unistd.h>

#include "corpus/case.h"
#include "corpus/discover.h"
#include "corpus/files.h"

namespace assay::corpus {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class Cases : public testing::Test {
 protected:
  ~Cases() override { fs::remove_all(folder_); }

  fs::path Write(const std::string& name, const std::string& text = "") {
    fs::create_directories((folder_ / name).parent_path());
    EXPECT_TRUE(WriteFile(folder_ / name, text));
    return folder_ / name;
  }

  std::vector<std::string> Names(const std::vector<std::string>& paths) {
    const std::vector<Case> cases = Discover(NameRoots(paths), {".s", ".c"}).value();
    std::vector<std::string> names(cases.size());
    std::ranges::transform(cases, names.begin(), &Case::name);
    return names;
  }

  const fs::path folder_ = fs::temp_directory_path() / ("assay-cases-" + std::to_string(getpid()));
};

TEST_F(Cases, KeysStandInAnyKindOfComment) {
  const Case loaded = LoadCase(Write("a.c",
                                     "\xef\xbb\xbf// assay: target = \"linux32\"\r\n"
                                     "/* assay: args = [\"a b\", \"\"] */\r\n"
                                     "puts(\"# assay: not a key\");\r\n"
                                     "nop #assay:expect.exit=3"))
                          .value();
  EXPECT_EQ(loaded.target, "linux32");
  EXPECT_THAT(loaded.args, ElementsAre("a b", ""));
  EXPECT_EQ(loaded.expect.exit_code, 3);
}

TEST_F(Cases, ACarriageReturnAloneEndsALine) {
  const Case loaded =
      LoadCase(Write("a.c", "// assay: args = [\"a\"]\r/* assay: expect.exit = 4 */\r")).value();
  EXPECT_THAT(loaded.args, ElementsAre("a"));
  EXPECT_EQ(loaded.expect.exit_code, 4);
}

TEST_F(Cases, AFolderNamesItsFiles) {
  const fs::path boot = Write("k/boot.s"), main = Write("k/main.c"), script = Write("k/link.ld");
  Write("k/case.toml",
        "\xef\xbb\xbfsources = [\"boot.s\", \"main.c\"]\r\nscript = "
        "\"link.ld\"\r\n[expect]\r\nsignal = \"SIGFPE\"");
  const Case loaded = LoadCase(folder_ / "k").value();
  EXPECT_THAT(loaded.sources, ElementsAre(boot, main));
  EXPECT_EQ(loaded.script, script);
  EXPECT_EQ(loaded.expect.signal, "SIGFPE");
}

TEST_F(Cases, EachMistakeIsAnErrorAtItsLine) {
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"expect.exot = 1", "unknown key `expect.exot`"},
           {"expect.exit = \"1\"", "must be a whole number"},
           {"expect.exit = -1", "must be from 0"},
           {"target = \"vax\"", "must be one of"},
           {"args = \"a\"", "must be a list of strings"},
           {"stdin = \"absent\"", "which is not a file"},
           {"variants = [\"O9-att\"]", "a variant is"},
           {"expect = {exit = 0, build = \"reject\"}", "can expect nothing else"},
           {"target = linux64", "Error while parsing"}}) {
    const Result<Case> loaded = LoadCase(Write("a.s", "nop\n\n# assay: " + keys + "\n"));
    ASSERT_FALSE(loaded) << keys;
    EXPECT_EQ(loaded.error().line, 3) << keys;
    EXPECT_THAT(loaded.error().message, testing::HasSubstr(message));
  }
}

TEST_F(Cases, DiscoveryNamesEachCaseOnce) {
  for (const char* name :
       {"one/b.s", "one/sub/a.c", "one/x.h", "one/.hidden/c.s", "one/k/part.s", "two/b.s"}) {
    Write(name);
  }
  Write("one/k/case.toml", "sources = [\"part.s\"]");
  fs::create_directory_symlink("sub", folder_ / "one/alias");
  EXPECT_THAT(Names({folder_ / "one"}), ElementsAre("b.s", "k", "sub/a.c"));
  EXPECT_THAT(Names({folder_ / "one/k/case.toml"}), ElementsAre("k"));
  EXPECT_THAT(Names({folder_ / "one/k/", folder_ / "two", folder_ / "two/b.s"}),
              ElementsAre("k", "two/b.s"));
}

}  // namespace
}  // namespace assay::corpus
