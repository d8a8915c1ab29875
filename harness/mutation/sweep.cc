#include "harness/mutation/sweep.h"

#include <deque>
#include <map>

#include "harness/system/wire.h"
#include "harness/system/workers.h"

namespace assay {
namespace {

// More than this on one program are the program's doing, or the machine's, not the mutants'.
constexpr int kMostCrashesOfProgram = 200;

struct Batch {
  size_t program = 0;
  Sweep::Mutants mutants;

  void serialize(auto& archive) { archive(program, mutants); }
};

class Sweeper {
 public:
  Sweeper(const Sweep& sweep, int jobs)
      : sweep_(sweep),
        // Each part builds the program anew, which pays only if cores would stand idle.
        parts_(sweep.programs < 4 * static_cast<size_t>(jobs) ? jobs : 1),
        workers_(jobs, [&sweep](const std::string& request) {
          const auto batch = Decode<Batch>(request);
          return Encode(sweep.work(batch.program, batch.mutants));
        }) {}

  Result<void> Run() {
    while (true) {
      while (workers_.HasIdle() && Refill()) {
        const Batch& batch = running_[tickets_] = std::move(waiting_.front());
        waiting_.pop_front();
        if (auto sent = workers_.Submit(tickets_++, Encode(batch)); !sent) return sent;
      }
      if (!workers_.HasBusy()) return {};
      auto done = workers_.Await().and_then([&](Workers::Reply it) { return Take(std::move(it)); });
      if (!done) return done;
    }
  }

 private:
  // Whether a batch is waiting.
  bool Refill() {
    for (; waiting_.empty() && next_program_ < sweep_.programs; ++next_program_) {
      Split({next_program_, sweep_.wanted(next_program_)}, parts_);
      sweep_.advance();
    }
    return !waiting_.empty();
  }

  void Split(Batch whole, size_t count) {
    std::vector<Batch> parts(std::min(count, whole.mutants.size()), {whole.program});
    for (size_t i = 0; i < whole.mutants.size(); ++i) {
      parts[i % count].mutants.push_back(whole.mutants[i]);
    }
    std::ranges::move(parts, std::front_inserter(waiting_));
  }

  Result<void> Take(Workers::Reply reply) {
    Batch batch = std::move(running_.extract(reply.ticket).mapped());
    if (!reply.answer) return Bisect(std::move(batch), reply.answer.error());
    return Decode<Result<std::vector<Sighting>>>(std::move(*reply.answer))
        .transform([&](const std::vector<Sighting>& sightings) {
          for (const Sighting& sighting : sightings) sweep_.seen(batch.program, sighting);
        });
  }

  // Halves a batch that killed its worker, until the guilty mutant is alone.
  Result<void> Bisect(Batch batch, const std::string& death) {
    if (batch.mutants.size() > 1) {
      Split(std::move(batch), 2);
      return {};
    }
    if (++crashes_[batch.program] > kMostCrashesOfProgram) {
      return Fail("workers keep dying, whatever the mutant: " + death);
    }
    sweep_.seen(batch.program, {.mutant = batch.mutants.front(), .ran = true, .crashed = true});
    return {};
  }

  const Sweep& sweep_;
  size_t parts_;
  Workers workers_;
  size_t next_program_ = 0;
  size_t tickets_ = 0;
  std::deque<Batch> waiting_;
  std::map<size_t, Batch> running_;  // By ticket.
  std::map<size_t, int> crashes_;    // By program.
};

}  // namespace

Result<void> RunSweep(const Sweep& sweep, int jobs) { return Sweeper(sweep, jobs).Run(); }

}  // namespace assay
