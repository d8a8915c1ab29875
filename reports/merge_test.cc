#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>

#include "reports/check_json.h"
#include "reports/merge.h"

namespace assay::reports {
namespace {

CheckReport RandomReport() {
  CheckReport report{.reference = "gnu", .candidate = "mine", .left_out = {"1 case: why"}};
  for (const std::string& name : *rc::gen::arbitrary<std::set<std::string>>()) {
    const auto verdict = static_cast<oracle::Verdict>(*rc::gen::element(0, 1, 2, 3));
    report.records.push_back({.name = name,
                              .judgement = {.verdict = verdict, .reason = name},
                              .excused = *rc::gen::arbitrary<bool>()});
  }
  return report;
}

std::vector<CheckReport> Dealt(const CheckReport& whole, int count) {
  std::vector<CheckReport> shards(count, whole);
  for (int index = 0; index < count; ++index) {
    shards[index].shard = {index + 1, count, "hash"};
    shards[index].records.clear();
  }
  for (size_t at = 0; at < whole.records.size(); ++at) {
    shards[at % count].records.push_back(whole.records[at]);
  }
  return shards;
}

TEST(MergedShards, EqualTheWholeInAnyNumberAndOrder) {
  setenv("RC_PARAMS", "seed=1 max_success=60 max_size=30", 0);
  EXPECT_TRUE(rc::check([] {
    const CheckReport whole = RandomReport();
    std::vector<CheckReport> shards = Dealt(whole, *rc::gen::element(1, 2, 3, 7, 20));
    std::ranges::shuffle(shards, std::mt19937(*rc::gen::arbitrary<unsigned>()));
    RC_ASSERT(CheckJson(Merge(shards).value()) == CheckJson(whole));
  }));
}

TEST(MergedShards, KeepCasesWhoseNamesJsonMakesAlike) {
  const CheckReport whole{
      .records = {{.name = "\xe8.s", .judgement = {.verdict = oracle::Verdict::kAgree}},
                  {.name = "\xe9.s", .judgement = {.verdict = oracle::Verdict::kDiffer}}}};
  std::vector<CheckReport> shards = Dealt(whole, 2);
  for (CheckReport& shard : shards) shard = ReadCheckJson(CheckJson(shard)).value();
  EXPECT_EQ(ExitCode(Merge(shards).value()), 1);
}

TEST(MergedShards, FailOnWhatOnlyALaterMachineFound) {
  const auto merged = [](MutationReport second) {
    second.shard = {2, 2, "hash"};
    return Merge(std::vector{MutationReport{.shard = {1, 2, "hash"}}, second});
  };
  EXPECT_EQ(ExitCode(merged({}).value()), 0);
  EXPECT_EQ(ExitCode(merged({.failing = {"a.s: differ"}}).value()), 1);
  EXPECT_EQ(ExitCode(merged({.controls = {{.outcome = mutants::Outcome::kKilled}}}).value()), 1);
  EXPECT_EQ(ExitCode(merged({.inconclusive = {"a.s: inconclusive"}}).value()), 3);
  EXPECT_THAT(merged({.min_score = 50}).error(), testing::HasSubstr("--min-score differs"));
}

}  // namespace
}  // namespace assay::reports
