#include <fmt/chrono.h>

#include <algorithm>

#include "harness/commands/options.h"
#include "harness/gate/baseline_choice.h"
#include "harness/gate/fresh.h"
#include "harness/gate/night_folder.h"
#include "harness/gate/regressions.h"
#include "harness/gate/reproducers.h"
#include "harness/mutation/run_mutants.h"
#include "harness/pipeline/check_cases.h"

namespace assay {
namespace {

constexpr char kUsualBaseline[] = "assay-baseline.toml";

// Such as 20270102, so that all shards of a night agree without being told.
uint64_t TodaysSeed() {
  return std::stoull(fmt::format("{:%Y%m%d}", fmt::gmtime(std::time(nullptr))));
}

Result<std::optional<double>> ParseSeconds(const std::string& text) {
  static const std::map<std::string, double> units = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}};
  if (text.empty()) return std::nullopt;
  char* unit = nullptr;
  const double number = std::strtod(text.c_str(), &unit);
  if (unit != text.c_str() && number >= 0 && units.contains(unit)) return number * units.at(unit);
  return Fail(fmt::format("--time takes a length such as 90, 90s, 30m or 2h, not `{}`", text));
}

class NightlyCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    DeclareCases(parser, settings_);
    parser.Add("--out", "DIR", out_, "Where the reports and reproducers go", {.required = true});
    parser.Add("--time", "LENGTH", time_,
               "How long to check fresh programs, such as 30m; default: one round");
    parser.Add("--seed", "N", report_.seed, "For the fresh programs; default: today's date");
    parser.Add("--history", "DIR", history_, "Keep each night's figures here, and plot them");
    baseline_choice_.Declare(parser);
    parser.Add("--min-score", "PERCENT", mutation_.min_score, "Fail under this mutation score",
               {.range = {{0, 100}}});
    parser.Add("--only", "PATTERN", mutation_.only, "Run only mutants with such an id");
    DeclareJudging(parser, settings_);
    DeclareExecutor(parser, settings_);
    DeclareShard(parser, settings_);
    DeclareMachine(parser, settings_);
  }

  Result<int> Run(Console& console) override {
    return BeginNight(out_, settings_.paths)
        .and_then([&] { return Open(console); })
        .and_then([&] { return CheckAll(console); })
        .and_then([&] { return Mutate(console); })
        .and_then([&] { return HoldToBaseline(); })
        .and_then(
            [&] { return WriteReproducers(*uncached_, report_.check, cases_, out_, console); })
        .and_then([&](std::vector<reports::Reproducer> reproducers) {
          report_.reproducers = std::move(reproducers);
          return FinishNight(report_, out_, history_, console);
        })
        .transform([&] {
          console.out << reports::NightlyText(report_);
          return reports::GateFailures(report_).empty() ? 0 : 1;
        });
  }

 private:
  Result<void> Open(Console& console) {
    if (!history_.empty() && !settings_.shard.empty()) {
      return Fail("a shard is no whole night: give --history to `assay merge`");
    }
    // Now, and not after the night's work.
    if (!history_.empty()) std::filesystem::create_directories(history_);
    if (baseline_choice_.path.empty() &&
        (baseline_choice_.update || std::filesystem::exists(kUsualBaseline))) {
      baseline_choice_.path = kUsualBaseline;
    }
    // Fresh programs and reductions would only push useful entries out of the cache.
    Settings uncached = settings_;
    uncached.no_cache = true;
    return ParseSeconds(time_)
        .transform([&](std::optional<double> seconds) { seconds_ = seconds; })
        .and_then([&] { return baseline_choice_.Load(settings_); })
        .transform([&](Baseline baseline) { baseline_ = std::move(baseline); })
        .and_then([&] { return Pipeline::Open(uncached); })
        .transform([&](auto pipeline) { uncached_ = std::move(pipeline); })
        .and_then([&] { return Pipeline::Open(settings_); })
        .transform([&](auto pipeline) { pipeline_ = std::move(pipeline); })
        .and_then([&] { return SelectCases(*pipeline_, console); })
        .transform([&](Selection selection) { selection_ = std::move(selection); });
  }

  Result<void> CheckAll(Console& console) {
    Result<reports::CheckReport> check = CheckSelection(*pipeline_, selection_, console);
    if (!check) return Fail(check);
    FreshRequest request{.seed = report_.seed,
                         .seconds = seconds_,
                         .shard = check->shard,
                         .folder = std::filesystem::path(out_) / kFreshPrefix};
    for (const corpus::Case& subject : selection_.cases) request.targets.insert(subject.target);
    const Result<FreshResults> fresh = CheckFresh(*uncached_, request, console);
    if (!fresh) return Fail(fresh);

    std::ranges::copy(fresh->records, std::back_inserter(check->records));
    std::ranges::copy(fresh->left_out, std::back_inserter(check->left_out));
    std::ranges::sort(check->left_out);
    std::ranges::sort(check->records, {}, &reports::Record::name);
    if (!check->shard.inputs.empty()) check->shard.inputs += fmt::format("-{}", report_.seed);
    report_.check = std::move(*check);
    cases_ = selection_.cases;
    std::ranges::copy(fresh->failing, std::back_inserter(cases_));
    return {};
  }

  // The mutants are smith's, whatever the candidate is: they measure the corpus.
  Result<void> Mutate(Console& console) {
    Settings settings = settings_;
    settings.candidate = {.name = "smith"};
    settings.mutant.clear();
    return Pipeline::Open(settings)
        .and_then(
            [&](auto pipeline) { return RunMutants(*pipeline, selection_, mutation_, console); })
        .transform(
            [&](reports::MutationReport mutation) { report_.mutation = std::move(mutation); });
  }

  Result<void> HoldToBaseline() {
    if (baseline_choice_.update) {
      ExcuseFailures(report_.check, baseline_);
      RecordCases(selection_.cases, baseline_);
      RecordKills(report_.mutation, mutation_.only.empty(), baseline_);
      if (auto saved = SaveBaseline(baseline_, baseline_choice_.path); !saved) return saved;
    }
    ApplyBaseline(baseline_, report_.check);
    report_.lost_kills = LostKills(baseline_, report_.mutation);
    report_.vanished = VanishedCases(baseline_, selection_.cases);
    return {};
  }

  Settings settings_;
  std::string out_;
  std::string time_;
  std::string history_;
  BaselineChoice baseline_choice_;
  MutationRequest mutation_{.leave_out_failing = true};

  std::optional<double> seconds_;
  Baseline baseline_;
  std::unique_ptr<Pipeline> pipeline_;
  std::unique_ptr<Pipeline> uncached_;
  Selection selection_;
  std::vector<corpus::Case> cases_;  // The selection's, and the fresh ones that fail.
  reports::NightlyReport report_{.seed = TodaysSeed()};
};

}  // namespace

std::unique_ptr<Command> MakeNightlyCommand() { return std::make_unique<NightlyCommand>(); }

}  // namespace assay
