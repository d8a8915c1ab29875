#include "harness/bisect/bisection.h"

#include <fmt/core.h>

#include <array>

#include "reports/printable.h"

namespace assay {
namespace {

// As `git bisect` spells them.
const char* Term(const Mark& mark) {
  return std::array{"good", "bad", "skip"}[static_cast<size_t>(mark.kind)];
}

struct Tester {
  const Checkout& checkout;
  const std::string& build;
  Question& question;
  Console& console;

  Result<std::optional<std::string>> Build(const std::string& commit) const {
    const Progress progress(console, "building " + commit.substr(0, 7), 0);
    return checkout.SwitchTo(commit).and_then([&] { return RunBuild(build, checkout.Path()); });
  }

  Result<Mark> Test(const std::string& commit, Result<Mark> (Question::*ask)()) const {
    const auto problem = Build(commit);
    if (!problem) return Fail(problem);
    Result<Mark> mark = *problem ? Mark{.note = **problem} : (question.*ask)();
    if (!mark) return mark;
    console.out << reports::Printable(
                       fmt::format("{:<4} {}{}", Term(*mark), checkout.Describe(commit),
                                   mark->note.empty() ? "" : " (" + mark->note + ")"))
                << '\n'
                << std::flush;
    return mark;
  }

  Result<Mark> TestEnd(const std::string& commit, Mark::Kind expected,
                       Result<Mark> (Question::*ask)()) const {
    Result<Mark> mark = Test(commit, ask);
    if (!mark || mark->kind == expected) return mark;
    return Fail(
        fmt::format("the commit given as --{0} is not {0}: {1}", Term({expected}), mark->note));
  }
};

}  // namespace

Result<Culprit> Bisect(const Checkout& checkout, const Bisection& bisection, Question& question,
                       Console& console) {
  const Result<std::string> bad = checkout.Resolve(bisection.bad);
  if (!bad) return Fail(bad);
  const Result<std::string> good = checkout.Resolve(bisection.good);
  if (!good) return Fail(good);
  const Tester tester{checkout, bisection.build, question, console};
  const Result<Mark> at_bad = tester.TestEnd(*bad, Mark::Kind::kBad, &Question::AtBadEnd);
  if (!at_bad) return Fail(at_bad);
  const Result<Mark> at_good = tester.TestEnd(*good, Mark::Kind::kGood, &Question::AtGoodEnd);
  if (!at_good) return Fail(at_good);

  Culprit culprit;
  auto next = checkout.Bisect({"start", "--no-checkout", *bad, *good});
  while (next && *next) {
    const std::string commit = **next;
    const Result<Mark> mark = tester.Test(commit, &Question::Ask);
    if (!mark) return Fail(mark);
    if (mark->kind == Mark::Kind::kSkip) culprit.skipped.push_back(commit);
    next = checkout.Bisect({Term(*mark), commit});
  }
  if (!next) return Fail(next);
  return checkout.Suspects().transform([&](Words suspects) {
    culprit.suspects = std::move(suspects);
    return culprit;
  });
}

}  // namespace assay
