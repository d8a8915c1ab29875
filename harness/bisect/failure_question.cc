#include "harness/bisect/failure_question.h"

#include <algorithm>

#include "harness/gate/baseline.h"
#include "harness/pipeline/check_cases.h"
#include "harness/pipeline/variants.h"
#include "harness/system/words.h"
#include "harness/system/workers.h"
#include "reports/check_text.h"

namespace assay {
namespace {

using oracle::Verdict;
using Kind = Mark::Kind;

// A source that needs no compiler is cheaper than any that does; then size decides.
std::pair<bool, uintmax_t> Cost(const corpus::Case& subject, const reports::Record& record) {
  uintmax_t size = 0;
  for (const std::filesystem::path& source : subject.sources) size += file_size(source);
  return {!record.variant.empty(), size};
}

std::string Note(const reports::Record& record) {
  return record.name + ": " + Describe(SignatureOf(record.judgement));
}

}  // namespace

// A program that the commit should have made is that commit's fault, and not assay's error.
std::optional<Mark> FailureQuestion::SkipIfToolIsMissing() const {
  for (const oracle::Target& target : oracle::Targets()) {
    const std::string name(target.name);
    for (const std::string& program : Concatenate(
             {pipeline_.Candidate().Programs(name), pipeline_.Reference().Programs(name)})) {
      if (program.starts_with(pipeline_.GetSettings().repo + "/") && !FindProgram(program)) {
        return Mark{.note = "it has no program " +
                            program.substr(pipeline_.GetSettings().repo.size() + 1)};
      }
    }
  }
  return std::nullopt;
}

Result<Mark> FailureQuestion::AtBadEnd() {
  if (const std::optional<Mark> skip = SkipIfToolIsMissing()) return *skip;
  Result<Selection> selection = SelectCases(pipeline_, console_);
  if (!selection) return Fail(selection);
  selection_ = std::move(*selection);
  const auto records = CheckCases(pipeline_, selection_.cases, console_);
  if (!records) return Fail(records);

  Mark mark{Kind::kSkip, "no case can run"};
  const auto agrees = [](const reports::Record& record) { return !record.Fails(); };
  if (std::ranges::any_of(*records, agrees)) mark = {Kind::kGood, "every case agrees"};
  for (size_t index = 0; index < records->size(); ++index) {
    const reports::Record& record = (*records)[index];
    if (pipeline_.GetSettings().IsBundled() && IsBeyondThisProcessor(record.judgement)) continue;
    if (record.Fails()) mark = {Kind::kSkip, Note(record)};
    if (reports::BlamesCandidate(record.judgement.verdict) &&
        Describe(SignatureOf(record.judgement)).contains(signature_)) {
      failing_.push_back({selection_.cases[index], record});
    }
  }
  if (failing_.empty()) return mark;
  // A wrong program matters more than a refused one.
  std::ranges::stable_sort(failing_, {}, [](const Failing& it) {
    return std::pair(it.record.judgement.verdict != Verdict::kDiffer, Cost(it.subject, it.record));
  });
  return Mark{Kind::kBad, reports::Counted(failing_.size(), "failing case")};
}

Result<Mark> FailureQuestion::AtGoodEnd() {
  if (const std::optional<Mark> skip = SkipIfToolIsMissing()) return *skip;
  std::string note;
  for (const Failing& failing : failing_) {
    const Result<reports::Record> record = Check(failing);
    if (!record) return Fail(record);
    if (note.empty()) note = Note(*record);
    if (record->Fails()) continue;
    failing_ = {failing};
    return Mark{Kind::kGood, "following " + Note(failing_.front().record)};
  }
  return Mark{Kind::kBad, note};
}

Result<Mark> FailureQuestion::Ask() {
  if (const std::optional<Mark> skip = SkipIfToolIsMissing()) return *skip;
  Failing& followed = failing_.front();
  const Result<reports::Record> record = Check(followed);
  if (!record) return Fail(record);
  if (!record->Fails()) return Mark{Kind::kGood};
  if (SignatureOf(record->judgement) != SignatureOf(followed.record.judgement)) {
    return Mark{Kind::kSkip, "another failure: " + Note(*record)};
  }
  followed.record = *record;
  return Mark{Kind::kBad};
}

Result<reports::Record> FailureQuestion::Check(const Failing& failing) {
  const auto judge = [&] {
    return Encode(JudgeVariant(pipeline_, failing.subject, failing.record.variant));
  };
  return CallInWorker(judge)
      .and_then(Decode<Result<VariantResult>>)
      .transform([&](VariantResult result) {
        reports::Record record = failing.record;
        record.judgement = std::move(result.judgement);
        return record;
      });
}

std::string FailureQuestion::Evidence() const {
  return failing_.empty() ? "" : reports::RecordText(failing_.front().record);
}

}  // namespace assay
