#include "harness/bisect/checkout.h"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "harness/system/words.h"
#include "harness/toolchains/named.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

// A checkout or a build may be of any size.
Result<ProcessResult> RunLong(const Words& words, const fs::path& folder) {
  // Set when a git hook or alias started assay, these would lead to the user's own files.
  const Words apart = {"env", "-uGIT_DIR", "-uGIT_WORK_TREE", "-uGIT_INDEX_FILE"};
  return RunProcess({.words = Concatenate({apart, words}),
                     .folder = folder,
                     .time_limit = std::chrono::hours(6),
                     .file_size_limit = uint64_t{16} << 30});
}

Result<ProcessResult> TryGit(const fs::path& folder, const Words& arguments) {
  return RunLong(Concatenate({{"LC_ALL=C", "git", "-C", folder}, arguments}), {});
}

std::string Trimmed(std::string text) { return text.erase(text.find_last_not_of('\n') + 1); }

std::unexpected<Error> GitFailed(const Words& arguments, const ProcessResult& result) {
  return Fail(fmt::format("git {} failed: {}", JoinWords(arguments),
                          Trimmed(result.standard_error + result.standard_output)));
}

Result<std::string> Git(const fs::path& folder, const Words& arguments) {
  const Result<ProcessResult> result = TryGit(folder, arguments);
  if (!result) return Fail(result);
  if (!result->Succeeded()) return GitFailed(arguments, *result);
  return Trimmed(result->standard_output);
}

}  // namespace

Result<Checkout> Checkout::Make(const fs::path& repo) {
  if (const std::optional<std::string> missing = MissingProgram("git")) return Fail(*missing);
  const Result<std::string> git_folder = Git(repo, {"rev-parse", "--absolute-git-dir"});
  if (!git_folder) return Fail(git_folder.error().message, repo);
  Result<std::shared_ptr<Scratch>> scratch = Scratch::Make();
  if (!scratch) return Fail(scratch);
  Checkout checkout;
  checkout.scratch_ = std::move(*scratch);
  checkout.repo_ = repo;
  checkout.path_ = checkout.scratch_->Path() / "checkout";
  return Git(repo, {"clone", "--quiet", "--shared", "--no-checkout", "--config",
                    "core.hooksPath=/dev/null", *git_folder, checkout.path_})
      .transform([&](const std::string&) { return checkout; });
}

fs::path Checkout::UsersRoot() const {
  return Git(repo_, {"rev-parse", "--show-toplevel"}).value_or("");
}

Result<std::string> Checkout::Resolve(const std::string& revision) const {
  return Git(repo_, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"})
      .transform_error(
          [&](const Error&) { return Error{"there is no commit " + revision, repo_}; });
}

Result<void> Checkout::SwitchTo(const std::string& commit) const {
  return Git(path_, {"checkout", "--quiet", "--force", "--detach", commit})
      .and_then([&](const std::string&) { return Git(path_, {"clean", "-qffdx"}); })
      .transform([](const std::string&) {});
}

std::string Checkout::Describe(const std::string& commit) const {
  return Git(path_, {"log", "-1", "--no-show-signature", "--format=%h %s", commit})
      .value_or(commit);
}

Result<std::optional<std::string>> Checkout::Bisect(const Words& arguments) const {
  const Words call = Concatenate({{"bisect"}, arguments});
  const Result<ProcessResult> result = TryGit(path_, call);
  if (!result) return Fail(result);
  const std::string said = "\n" + result->standard_output;
  if (said.contains("\nBisecting:")) return Git(path_, {"rev-parse", "BISECT_HEAD"});
  if (result->Succeeded() || said.contains("only 'skip'ped commits left")) {
    return std::nullopt;
  }
  return GitFailed(call, *result);
}

Result<Words> Checkout::Suspects() const {
  const Result<std::string> listed =
      Git(path_, {"rev-list", "--reverse", "--topo-order", "refs/bisect/bad", "--not",
                  "--glob=refs/bisect/good-*"});
  if (!listed) return Fail(listed);
  std::istringstream commits(*listed);
  return Words(std::istream_iterator<std::string>(commits), {});
}

Result<std::optional<std::string>> RunBuild(const std::string& command, const fs::path& checkout) {
  if (command.empty()) return std::nullopt;
  const std::string line = ExpandWords({command}, {{"repo", {JoinWords({checkout})}}}).front();
  const Result<ProcessResult> result = RunLong({"sh", "-c", line}, checkout);
  if (!result) return Fail(result);
  if (result->Succeeded()) return std::nullopt;
  const std::string messages = Trimmed(result->standard_output + result->standard_error);
  const std::string last = messages.substr(messages.rfind('\n') + 1);
  return "the build " + DescribeEnd(*result) + (last.empty() ? "" : ": " + last);
}

}  // namespace assay
