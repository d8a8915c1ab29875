#include "harness/gate/night_folder.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "corpus/files.h"
#include "harness/gate/baseline.h"
#include "harness/system/replace_file.h"
#include "reports/printable.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr char kJsonFile[] = "nightly.json";
constexpr char kJunitFile[] = "junit.xml";
constexpr char kSummaryFile[] = "summary.md";
constexpr char kPageFile[] = "index.html";
constexpr char kMutationPageFile[] = "mutation.html";
constexpr char kAnnotationsFile[] = "annotations.txt";
constexpr std::array kNightFiles = {kJsonFile,        kPageFile,          kMutationPageFile,
                                    kAnnotationsFile, kReproducersFolder, kFreshPrefix,
                                    kJunitFile,       kSummaryFile};

bool LiesIn(const fs::path& path, const fs::path& place) {
  const fs::path outer = fs::weakly_canonical(fs::absolute(place));
  return std::ranges::mismatch(outer, fs::weakly_canonical(fs::absolute(path))).in1 == outer.end();
}

Result<void> ReplaceFiles(const fs::path& folder,
                          std::initializer_list<std::pair<const char*, std::string>> files) {
  for (const auto& [name, contents] : files) {
    if (auto written = ReplaceFile(folder / name, contents); !written) return written;
  }
  return {};
}

// One file a night, so that no run ever rewrites another's.
Result<std::vector<reports::Night>> AddToHistory(const reports::NightlyReport& report,
                                                 const fs::path& folder, Console& console) {
  const std::tm now = fmt::gmtime(std::time(nullptr));
  const reports::Night tonight = reports::NightOf(report, fmt::format("{:%FT%T}Z", now));
  const fs::path file = folder / fmt::format("night-{:%Y%m%d-%H%M%S}-{}.json", now, getpid());
  if (auto written = ReplaceFile(file, reports::NightJson(tonight)); !written) return Fail(written);

  const std::set<fs::path> files(fs::directory_iterator(folder), fs::directory_iterator{});
  std::vector<reports::Night> nights;
  for (const fs::path& path : files) {
    if (!path.filename().native().starts_with("night-") || path.extension() != ".json") continue;
    const auto night = reports::ReadNightJson(ReadFile(path).value_or(""));
    if (night) nights.push_back(*night);
    if (!night)
      console.err << reports::Printable(path.string() + ": not plotted: " + night.error()) << "\n";
  }
  return nights;
}

}  // namespace

Result<void> BeginNight(const fs::path& folder, const std::vector<std::string>& inputs) {
  // Only a folder that an earlier night wrote is ours to clear.
  const bool earlier = ReadFile(folder / kSummaryFile).value_or("").starts_with("## assay nightly");
  for (const char* name : kNightFiles) {
    if (!earlier && fs::exists(folder / name)) {
      return Fail("this is in the way, and no nightly run wrote it; choose another --out",
                  folder / name);
    }
    for (const std::string& input : inputs) {
      if (LiesIn(input, folder / name)) return Fail("--out would replace this input", input);
    }
  }
  for (const char* name : kNightFiles) {
    if (std::string_view(name) != kSummaryFile) fs::remove_all(folder / name);
  }
  return ReplaceFiles(folder, {{kSummaryFile, reports::UnfinishedMarkdown()},
                               {kJunitFile, reports::UnfinishedJunit()}});
}

Result<void> FinishNight(const reports::NightlyReport& report, const fs::path& folder,
                         const fs::path& history, Console& console) {
  const Progress progress(console, "writing reports", 0);
  const auto nights =
      history.empty() ? std::vector<reports::Night>() : AddToHistory(report, history, console);
  if (!nights) return Fail(nights);
  return ReplaceFiles(folder, {{kAnnotationsFile, reports::GithubAnnotations(report.check)},
                               {kMutationPageFile, reports::MutationHtml(report.mutation)},
                               {kPageFile, reports::NightlyHtml(report, *nights)},
                               {kJsonFile, reports::NightlyJson(report)},
                               {kJunitFile, reports::NightlyJunit(report)},
                               {kSummaryFile, reports::NightlyMarkdown(report)}});
}

Result<void> GatherNight(const reports::NightlyReport& whole,
                         const std::vector<std::string>& shard_files, const fs::path& folder,
                         const fs::path& history, Console& console) {
  std::set<fs::path> shards;
  for (const std::string& file : shard_files) shards.insert(fs::canonical(file).parent_path());
  if (auto begun = BeginNight(folder, shard_files); !begun) return begun;
  for (const fs::path& shard : shards) {
    for (const char* part : {kReproducersFolder, kFreshPrefix}) {
      if (!fs::exists(shard / part)) continue;
      fs::copy(shard / part, folder / part,
               fs::copy_options::recursive | fs::copy_options::skip_existing);
    }
  }
  return FinishNight(whole, folder, history, console);
}

}  // namespace assay
