// The folders include one another only along the arrows of docs/architecture.md.
#include <map>
#include <regex>
#include <set>

#include "corpus/files.h"
#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

struct Include {
  std::string file;  // From the root.
  std::string header;
};

// By path from the root.
std::map<std::string, std::string> AllSources() {
  std::map<std::string, std::string> sources;
  for (const char* room : {"toolchain", "oracle", "corpus", "mutants", "reports", "harness"}) {
    for (const fs::path& path : fs::recursive_directory_iterator(SourceFolder() / room)) {
      if (path.extension() != ".cc" && path.extension() != ".h") continue;
      sources[path.lexically_relative(SourceFolder())] = ReadFile(path).value();
    }
  }
  return sources;
}

std::vector<Include> AllIncludes() {
  std::vector<Include> includes;
  for (const auto& [file, text] : AllSources()) {
    for (size_t at = text.find("\n#include"); at != text.npos;
         at = text.find("\n#include", at + 1)) {
      const size_t name = text.find_first_of("<\"", at) + 1;
      includes.push_back({file, text.substr(name, text.find_first_of(">\"", name) - name)});
    }
  }
  return includes;
}

std::string FirstFolder(const std::string& path) { return path.substr(0, path.find('/')); }

TEST(Layering, FoldersIncludeOnlyWhatTheyMay) {
  const std::map<std::string, std::set<std::string>> allowed = {
      {"toolchain", {}},
      {"oracle", {}},
      {"corpus", {}},
      {"mutants", {"toolchain"}},
      {"reports", {"oracle", "mutants"}},
      {"harness", {"toolchain", "oracle", "corpus", "mutants", "reports"}}};
  const std::vector<Include> includes = AllIncludes();
  ASSERT_GT(includes.size(), 100);
  for (const auto& [file, header] : includes) {
    const std::string from = FirstFolder(file);
    const std::string to = FirstFolder(header);
    const bool crosses = to == ".." || (allowed.contains(to) && to != from);
    EXPECT_TRUE(!crosses || allowed.at(from).contains(to)) << file << " includes " << header;
  }
}

TEST(Layering, LibrariesStayBehindTheirWrappers) {
  for (const auto& [file, header] : AllIncludes()) {
    if (header.starts_with("unicorn/")) {
      EXPECT_THAT(file, testing::StartsWith("oracle/unicorn/"));
    }
    if (header.starts_with("boost/")) {
      EXPECT_EQ(file, "harness/system/process.cc");
    }
    if (header.starts_with("Zydis/")) {
      EXPECT_NE(FirstFolder(file), "toolchain") << file;
    }
  }
}

// The linker would merge their inline functions without a word.
TEST(Layering, NoTwoHeadersDefineOneType) {
  const std::regex opening(R"(\n(namespace|struct|class|enum class|enum) ([\w:]+)( :[^;{]*)? \{)");
  std::map<std::string, std::string> homes;
  for (const auto& [file, text] : AllSources()) {
    if (!file.ends_with(".h")) continue;
    std::string space;
    for (std::sregex_iterator at(text.begin(), text.end(), opening), end; at != end; ++at) {
      if (at->str(1) == "namespace") {
        space = at->str(2);
      } else {
        EXPECT_EQ(homes.try_emplace(space + "::" + at->str(2), file).first->second, file)
            << at->str(2);
      }
    }
  }
  EXPECT_GT(homes.size(), 100);
}

}  // namespace
}  // namespace assay
