#include "oracle/structure/source_facts.h"

namespace assay::oracle {
namespace {

template <typename Range>
void MakeDisjoint(std::vector<Range>& ranges) {
  std::ranges::stable_sort(ranges, {}, &Range::start);
  uint64_t end = 0;
  std::erase_if(ranges, [&](const Range& range) {
    const bool dropped = range.start >= range.end || range.start < end;
    if (!dropped) end = range.end;
    return dropped;
  });
}

}  // namespace

void SourceFacts::Sort() {
  MakeDisjoint(spans);
  MakeDisjoint(computations);
  std::ranges::sort(aligned);
  for (size_t i = 0; i < spans.size(); ++i) {
    spans[i].attached &= i > 0 && spans[i].StartAfter(spans[i - 1].end) == spans[i].start;
  }
}

}  // namespace assay::oracle
