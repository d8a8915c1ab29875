#include "oracle/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <tuple>

namespace assay::oracle {
namespace {

using NamedBytes = std::map<std::string, std::string>;

// Two sound builds run the same instructions but for padding and relaxed branches, which cost far
// less than this factor. The floor is for programs so short that padding outweighs them.
constexpr uint64_t kWorkFactor = 8;
constexpr uint64_t kWorkFloor = 20'000;

constexpr size_t kBytesBefore = 24;
constexpr size_t kBytesShown = 64;

Judgement Differ(std::string cause, std::string reason, std::string detail = {}) {
  return {.verdict = Verdict::kDiffer,
          .reason = std::move(reason),
          .detail = std::move(detail),
          .cause = std::move(cause)};
}

Judgement Inconclusive(std::string cause, std::string reason) {
  return {
      .verdict = Verdict::kInconclusive, .reason = std::move(reason), .cause = std::move(cause)};
}

bool Finished(const Observation& run) {
  return run.ending == Ending::kExit || run.ending == Ending::kSignal;
}

uint64_t Allowance(const Observation& run) { return kWorkFactor * run.work + kWorkFloor; }

std::string Excerpt(std::string_view bytes, size_t start) {
  return fmt::format("{}\"{}\"{}", start > 0 ? "..." : "",
                     EscapeBytes(bytes.substr(start, kBytesShown)),
                     bytes.size() > start + kBytesShown ? "..." : "");
}

// `label` names whoever gave `good`.
std::optional<Judgement> CompareBytes(const std::string& cause, const std::string& what,
                                      std::string_view good, std::string_view bad,
                                      std::string_view label = "reference") {
  if (good == bad) return std::nullopt;
  const size_t at = std::ranges::mismatch(good, bad).in1 - good.begin();
  const std::string_view same = good.substr(0, at);
  const size_t line_start = same.rfind('\n') + 1;
  const size_t start = std::max(line_start, at - std::min(at, kBytesBefore));
  return Differ(
      cause,
      fmt::format("{} differs at byte {} (line {})", what, at, std::ranges::count(same, '\n') + 1),
      fmt::format("{:<9} {}\ncandidate {}", label, Excerpt(good, start), Excerpt(bad, start)));
}

// Files share one cause; each piece of a target's state is its own.
std::optional<Judgement> CompareNamed(bool files, const NamedBytes& good, const NamedBytes& bad) {
  if (good == bad) return std::nullopt;
  const auto [left, right] = std::ranges::mismatch(good, bad);
  const bool missing = right == bad.end() || (left != good.end() && left->first < right->first);
  const std::string& name = missing ? left->first : right->first;
  const std::string cause = files ? "file" : name;
  const std::string what = files ? fmt::format("the file \"{}\"", EscapeBytes(name)) : name;
  if (missing) return Differ(cause, "only the reference writes " + what);
  if (!good.contains(name)) return Differ(cause, "only the candidate writes " + what);
  return CompareBytes(cause, what, left->second, right->second);
}

// A run that was cut short may yet have written the rest, so only what both wrote can differ.
std::optional<Judgement> CompareStream(const std::string& name, std::string Observation::* stream,
                                       const Observation& reference, const Observation& candidate) {
  std::string_view good = reference.*stream;
  std::string_view bad = candidate.*stream;
  if (!Finished(reference) && bad.starts_with(good)) return std::nullopt;
  if (!Finished(candidate) && good.starts_with(bad)) return std::nullopt;
  return CompareBytes(name, name, good, bad);
}

std::optional<Judgement> CompareStreams(const Observation& reference,
                                        const Observation& candidate) {
  auto found = CompareStream("stdout", &Observation::standard_output, reference, candidate);
  return found ? found
               : CompareStream("stderr", &Observation::standard_error, reference, candidate);
}

Judgement EndingsDiffer(const Observation& reference, const Observation& candidate) {
  const bool lost_signal = reference.ending == Ending::kSignal && candidate.ending == Ending::kExit;
  const std::optional<Judgement> streams = CompareStreams(reference, candidate);
  return Differ(lost_signal ? "no signal" : EndingCause(candidate),
                fmt::format("the candidate {}, but the reference {}", DescribeEnding(candidate),
                            DescribeEnding(reference)),
                streams ? streams->reason + "\n" + streams->detail : "");
}

// Empty if the run ended as the case expects.
std::string MissedEnding(const Observation& run, const Expected& expected) {
  if (expected.signal && (run.ending != Ending::kSignal || run.signal != *expected.signal)) {
    return EscapeBytes(*expected.signal);
  }
  if (expected.exit_code && (run.ending != Ending::kExit || run.exit_code != *expected.exit_code)) {
    return fmt::format("exit code {}", *expected.exit_code);
  }
  return {};
}

// Without what editors and git add to a text file, or take from it.
std::string Unspaced(std::string text) {
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter); });
  return text;
}

std::optional<Judgement> CheckExpected(const Observation& candidate, const Expected& expected) {
  if (const std::string missed = MissedEnding(candidate, expected); !missed.empty()) {
    return Differ("expected ending", fmt::format("the case expects {}, but the candidate {}",
                                                 missed, DescribeEnding(candidate)));
  }
  if (!expected.standard_output) return std::nullopt;
  std::optional<Judgement> failed =
      CompareBytes("expected stdout", "against the case's expectation, stdout",
                   *expected.standard_output, candidate.standard_output, "expected");
  if (failed && Unspaced(*expected.standard_output) == Unspaced(candidate.standard_output)) {
    failed->detail +=
        "\nonly line ends, blanks or a byte order mark differ: the expected file must hold the "
        "exact bytes, which an editor or git's autocrlf may have changed";
  }
  return failed;
}

// The reference reached a limit. Had it gone on, it might have ended as the candidate did; but not
// after many times the candidate's work.
Judgement JudgeAgainstUnfinished(const Observation& reference, const Observation& candidate,
                                 const Expected& expected) {
  if (Finished(candidate)) {
    if (auto failed = CheckExpected(candidate, expected)) return *failed;
    if (reference.ending == Ending::kBudget && reference.executor == candidate.executor &&
        reference.work > Allowance(candidate)) {
      Judgement judgement = EndingsDiffer(reference, candidate);
      judgement.cause = "no hang";
      return judgement;
    }
  }
  if (auto streams = CompareStreams(reference, candidate)) return *streams;
  const std::string who = reference.ending == candidate.ending ? "each build " : "the reference ";
  return Inconclusive(EndingCause(reference), who + DescribeEnding(reference));
}

// Sound builds of one source make the same calls, so a call that the reference never made is a
// difference. But one may use an instruction that this machine cannot run: then only what it wrote
// before it stopped is held against it.
Judgement JudgeUnsupportedCandidate(const Observation& reference, const Observation& candidate) {
  if (candidate.unknown_call) {
    Judgement judgement = EndingsDiffer(reference, candidate);
    judgement.cause = "unknown call";
    return judgement;
  }
  if (auto streams = CompareStreams(reference, candidate)) return *streams;
  return Inconclusive("unsupported", "the candidate " + DescribeEnding(candidate));
}

}  // namespace

Judgement CompareObservations(const Observation& reference, const Observation& candidate,
                              const Expected& expected) {
  if (reference.ending == Ending::kUnsupported) {
    const bool lacks = reference.detail.contains(kProcessorLacks);
    return Inconclusive(lacks ? kProcessorLacks : "unsupported",
                        "the reference " + DescribeEnding(reference));
  }
  if (!Finished(reference)) return JudgeAgainstUnfinished(reference, candidate, expected);
  if (candidate.ending == Ending::kUnsupported) {
    return JudgeUnsupportedCandidate(reference, candidate);
  }
  const bool crashed = reference.ending == Ending::kSignal;
  if (reference.ending != candidate.ending) return EndingsDiffer(reference, candidate);
  if (auto found = CompareStreams(reference, candidate)) return *found;
  if (crashed ? reference.signal != candidate.signal : reference.exit_code != candidate.exit_code) {
    return EndingsDiffer(reference, candidate);
  }
  if (auto found = CompareNamed(true, reference.files, candidate.files)) return *found;
  if (auto found = CompareNamed(false, reference.state, candidate.state)) return *found;
  if (auto failed = CheckExpected(candidate, expected)) {
    failed->reason += "; the reference does the same";
    return *failed;
  }
  if (crashed && !expected.signal) {
    return Inconclusive("crash", "each build crashes: the reference " + DescribeEnding(reference));
  }
  return {.verdict = Verdict::kAgree};
}

bool Alike(const Observation& left, const Observation& right) {
  const auto compared = [](const Observation& run) {
    return std::tie(run.ending, run.exit_code, run.signal, run.standard_output, run.standard_error,
                    run.files, run.state);
  };
  return compared(left) == compared(right);
}

Limits CandidateLimits(const Observation& reference, const Limits& limits) {
  if (!Finished(reference)) return limits;
  Limits scaled = limits;
  // This may pass `limits.work`: a reference that barely fits must not doom the candidate.
  scaled.work = Allowance(reference);
  scaled.executor = reference.executor;
  return scaled;
}

std::string EndingCause(const Observation& run) {
  switch (run.ending) {
    case Ending::kExit:
      return "exit code";
    case Ending::kSignal:
      return "signal " + run.signal;
    case Ending::kBudget:
      return "budget";
    case Ending::kOutputLimit:
      return "output limit";
    case Ending::kMemoryLimit:
      return "memory limit";
    case Ending::kUnsupported:
      break;
  }
  return "unsupported";
}

std::string DescribeEnding(const Observation& observation) {
  const std::string why = observation.detail.empty() ? "" : " (" + observation.detail + ")";
  switch (observation.ending) {
    case Ending::kExit:
      return fmt::format("exits with {}", observation.exit_code);
    case Ending::kSignal:
      return "dies of " + observation.signal + why;
    case Ending::kBudget:
      return "hangs: it does not end within its budget" + why;
    case Ending::kOutputLimit:
      return "writes more than the output limit" + why;
    case Ending::kMemoryLimit:
      return "needs more than the memory limit" + why;
    case Ending::kUnsupported:
      break;
  }
  return "cannot be run to its end" + why;
}

std::string EscapeBytes(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte == '\n') {
      text += "\\n";
    } else if (byte == '"' || byte == '\\') {
      text += {'\\', static_cast<char>(byte)};
    } else if (byte < ' ' || byte > '~') {
      text += fmt::format("\\x{:02x}", byte);
    } else {
      text += static_cast<char>(byte);
    }
  }
  return text;
}

}  // namespace assay::oracle
