#include "harness/reduce/search.h"

#include <algorithm>

#include "harness/reduce/cuts.h"
#include "harness/reduce/rewrites.h"

namespace assay {
namespace {

size_t Size(const Draft& draft) {
  size_t size = 0;
  for (const Line& line : draft) size += line.text.size() + 1;
  return size;
}

class Search {
 public:
  Search(Draft draft, const Trials& trials) : draft_(std::move(draft)), trials_(trials) {}

  Result<Draft> Run(const BuildJob& job) && {
    CutBy(RemarkUnits);
    if (const std::optional<Draft> exiting = ExitAtOnce(draft_, job.target)) Accept({*exiting});
    // Joining early spares every later trial an assembler run for each file. Names may clash then,
    // so it is tried again at the end.
    Join(job.bits);
    ShrinkFully();
    if (Join(job.bits)) ShrinkFully();
    if (error_) return std::unexpected(*error_);
    return std::move(draft_);
  }

 private:
  // Takes the first draft that still fails, and gives its index.
  std::optional<size_t> Accept(std::vector<Draft> drafts) {
    if (error_ || drafts.empty()) return std::nullopt;
    const Result<std::optional<size_t>> first = trials_.first_failing(drafts);
    if (!first) error_ = first.error();
    if (!first || !*first) return std::nullopt;
    draft_ = std::move(drafts[**first]);
    return *first;
  }

  bool Join(int bits) { return FileUnits(draft_).size() > 1 && Accept({JoinFiles(draft_, bits)}); }

  void ShrinkFully() {
    for (size_t before = 0; before != Size(draft_);) {
      before = Size(draft_);
      for (const auto find_units : {FileUnits, FunctionUnits, StatementUnits, LineUnits}) {
        CutBy(find_units);
      }
      if (before == Size(draft_)) SimplifyLines();
    }
  }

  // Tries runs of units, halving their length each round. It goes from the end, since later lines
  // depend on earlier ones, and since a cut then leaves the units before it where they were.
  void CutBy(std::vector<Unit> (*find_units)(const Draft&)) {
    std::vector<Unit> units = find_units(draft_);
    for (size_t length = units.size(); length > 0; length = std::min(length / 2, units.size())) {
      for (size_t end = units.size(); end > 0 && !error_;) {
        std::vector<Draft> drafts;
        std::vector<size_t> starts;
        while (end > 0 && drafts.size() < trials_.width) {
          const size_t start = end - std::min(length, end);
          Draft rest = Cut(draft_, std::span(units).subspan(start, end - start));
          end = start;
          if (rest.empty() || Size(rest) == Size(draft_)) continue;
          drafts.push_back(std::move(rest));
          starts.push_back(start);
        }
        if (const std::optional<size_t> taken = Accept(std::move(drafts))) {
          units = find_units(draft_);
          end = std::min(starts[*taken], units.size());
        }
      }
    }
  }

  void SimplifyLines() {
    for (size_t index = 0; index < draft_.size();) {
      std::vector<Draft> drafts;
      for (std::string& text : SimplerLines(draft_[index].text)) {
        drafts.push_back(draft_);
        drafts.back()[index].text = std::move(text);
      }
      if (!Accept(std::move(drafts))) ++index;
    }
  }

  Draft draft_;
  const Trials& trials_;
  std::optional<Error> error_;
};

}  // namespace

Result<Draft> Shrink(Draft draft, const BuildJob& job, const Trials& trials) {
  return Search(std::move(draft), trials).Run(job);
}

}  // namespace assay
