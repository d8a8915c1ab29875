#include "reports/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

namespace assay::reports {
namespace {

// The first shard, as the start of a whole run's report.
template <typename Report>
std::expected<Report, std::string> StartWhole(const std::vector<Report>& shards) {
  const Shard& first = shards.front().shard;
  std::set<int> seen;
  for (const Report& report : shards) {
    const Shard& shard = report.shard;
    if (shard.count != first.count || shard.inputs != first.inputs) {
      return std::unexpected<std::string>(
          "the shards are from different runs: their number, cases or options differ");
    }
    if (!seen.insert(shard.index).second) {
      return std::unexpected(fmt::format("shard {}/{} is doubled", shard.index, shard.count));
    }
  }
  for (int index = 1; index <= first.count; ++index) {
    if (seen.contains(index)) continue;
    return std::unexpected(fmt::format("shard {}/{} is missing", index, first.count));
  }
  Report whole = shards.front();
  whole.shard = {};
  return whole;
}

// One member of all shards, sorted by `key`.
template <typename Report, typename Item, typename Key = std::identity>
std::vector<Item> Gather(const std::vector<Report>& shards, std::vector<Item> Report::* member,
                         Key key = {}) {
  std::vector<Item> all;
  for (const Report& shard : shards)
    all.insert(all.end(), (shard.*member).begin(), (shard.*member).end());
  std::ranges::stable_sort(all, {}, key);
  return all;
}

// The same, with each key once: for what several shards may each report.
template <typename Report, typename Item, typename Key = std::identity>
std::vector<Item> GatherOnce(const std::vector<Report>& shards, std::vector<Item> Report::* member,
                             Key key = {}) {
  std::vector<Item> all = Gather(shards, member, key);
  const auto same = [&](const Item& a, const Item& b) {
    return std::invoke(key, a) == std::invoke(key, b);
  };
  all.erase(std::unique(all.begin(), all.end(), same), all.end());
  return all;
}

// Each shard checks the whole corpus and runs all controls, but on a machine of its own. What any
// of them found counts.
void AddCorpusResults(const MutationReport& shard, MutationReport& whole) {
  for (const auto member : {&MutationReport::programs, &MutationReport::left_out,
                            &MutationReport::inconclusive, &MutationReport::failing}) {
    std::set known((whole.*member).begin(), (whole.*member).end());
    for (const std::string& line : shard.*member) {
      if (known.insert(line).second) (whole.*member).push_back(line);
    }
  }
  if (mutants::TallyAll(shard.controls).Of(mutants::Outcome::kKilled) > 0) {
    whole.controls = shard.controls;
  }
}

template <typename Part>
std::expected<Part, std::string> MergePart(const std::vector<NightlyReport>& shards,
                                           Part NightlyReport::* member) {
  std::vector<Part> parts(shards.size());
  std::ranges::transform(shards, parts.begin(), member);
  return Merge(parts);
}

}  // namespace

std::expected<CheckReport, std::string> Merge(const std::vector<CheckReport>& shards) {
  return StartWhole(shards).transform([&](CheckReport whole) {
    whole.records = Gather(shards, &CheckReport::records, &Record::name);
    whole.left_out = GatherOnce(shards, &CheckReport::left_out);
    whole.stale = GatherOnce(shards, &CheckReport::stale);
    return whole;
  });
}

std::expected<MutationReport, std::string> Merge(const std::vector<MutationReport>& shards) {
  const auto other_minimum = [&](const MutationReport& shard) {
    return shard.min_score != shards.front().min_score;
  };
  if (std::ranges::any_of(shards, other_minimum)) {
    return std::unexpected<std::string>("the shards are from different runs: --min-score differs");
  }
  return StartWhole(shards).transform([&](MutationReport whole) {
    for (const MutationReport& shard : shards) AddCorpusResults(shard, whole);
    whole.mutants = Gather(shards, &MutationReport::mutants, &mutants::Fate::id);
    return whole;
  });
}

std::expected<NightlyReport, std::string> Merge(const std::vector<NightlyReport>& shards) {
  auto check = MergePart(shards, &NightlyReport::check);
  if (!check) return std::unexpected(check.error());
  auto mutation = MergePart(shards, &NightlyReport::mutation);
  if (!mutation) return std::unexpected(mutation.error());
  return NightlyReport{
      .seed = shards.front().seed,
      .check = std::move(*check),
      .mutation = std::move(*mutation),
      .lost_kills = Gather(shards, &NightlyReport::lost_kills),
      .vanished = GatherOnce(shards, &NightlyReport::vanished),
      .reproducers = GatherOnce(shards, &NightlyReport::reproducers, &Reproducer::path)};
}

}  // namespace assay::reports
