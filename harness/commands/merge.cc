#include "reports/merge.h"
#include "corpus/files.h"
#include "harness/commands/publish.h"
#include "harness/gate/night_folder.h"
#include "reports/check_json.h"
#include "reports/json_document.h"

namespace assay {
namespace {

class MergeCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    parser.Add("JSON", "", paths_, "Each shard's results", {.required = true});
    DeclareOutputs(parser, outputs_);
    parser.Add("--out", "DIR", out_, "For nightly shards: where all the reports go");
    parser.Add("--history", "DIR", history_, "With --out: keep the night's figures here");
  }

  Result<int> Run(Console& console) override {
    const Result<std::string> kind = KindOf(paths_.front());
    if (!kind) return Fail(kind);
    if (!history_.empty() && out_.empty()) return Fail("--history needs --out");
    if (!out_.empty() && kind != "nightly")
      return Fail("--out is for the shards of `assay nightly`");
    const auto publish = [&](const auto& whole) { return Publish(whole, outputs_, console); };
    if (kind == "check") return MergeAll(reports::ReadCheckJson, console).and_then(publish);
    if (kind == "mutate") return MergeAll(reports::ReadMutationJson, console).and_then(publish);
    if (kind != "nightly") return Fail("not a result of check, mutate or nightly", paths_.front());
    return MergeAll(reports::ReadNightlyJson, console)
        .and_then(
            [&](const reports::NightlyReport& whole) { return PublishNight(whole, console); });
  }

 private:
  static Result<std::string> KindOf(const std::string& path) {
    return ReadFile(path).and_then([&](const std::string& text) {
      return reports::KindOfDocument(text).transform_error(
          [&](std::string why) { return Error{std::move(why), path}; });
    });
  }

  template <typename Report>
  Result<Report> MergeAll(std::expected<Report, std::string> (*read)(std::string_view),
                          Console& console) const {
    Progress progress(console, "reading", paths_.size());
    std::vector<Report> shards;
    for (const std::string& path : paths_) {
      const Result<std::string> text = ReadFile(path);
      if (!text) return Fail(text);
      auto shard = read(*text);
      if (!shard) return Fail(shard.error(), path);
      shards.push_back(std::move(*shard));
      progress.Advance();
    }
    return reports::Merge(shards).transform_error(
        [](const std::string& why) { return Error{why}; });
  }

  Result<int> PublishNight(const reports::NightlyReport& whole, Console& console) const {
    console.out << reports::NightlyText(whole);
    return WriteOutput(outputs_.json, [&] { return reports::NightlyJson(whole); })
        .and_then([&] {
          return WriteOutput(outputs_.junit, [&] { return reports::NightlyJunit(whole); });
        })
        .and_then([&] {
          return WriteOutput(outputs_.html, [&] { return reports::NightlyHtml(whole, {}); });
        })
        .and_then([&] {
          return out_.empty() ? Result<void>()
                              : GatherNight(whole, paths_, out_, history_, console);
        })
        .transform([&] { return reports::GateFailures(whole).empty() ? 0 : 1; });
  }

  std::vector<std::string> paths_;
  Outputs outputs_;
  std::string out_;
  std::string history_;
};

}  // namespace

std::unique_ptr<Command> MakeMergeCommand() { return std::make_unique<MergeCommand>(); }

}  // namespace assay
