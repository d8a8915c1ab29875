// Forked worker processes, so that a crash in an emulator costs one result and no more.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "corpus/error.h"
#include "harness/system/descriptor.h"

namespace assay {

// Each worker starts, when it is first needed, as a copy of this process.
class Workers {
 public:
  using Handler = std::function<std::string(const std::string& request)>;

  struct Reply {
    size_t ticket = 0;
    std::expected<std::string, std::string> answer;  // Or how the worker died.
  };

  Workers(int count, Handler handler);
  ~Workers();

  bool HasIdle() const;
  bool HasBusy() const;

  // Needs an idle worker.
  Result<void> Submit(size_t ticket, const std::string& request);

  // Needs a busy worker.
  Result<Reply> Await();

 private:
  struct Worker {
    pid_t id = 0;
    Descriptor socket;
    std::optional<size_t> ticket;
  };

  Result<void> Start(Worker& worker);
  [[noreturn]] void Serve(const Descriptor& socket);
  static std::string Stop(Worker& worker);

  std::vector<Worker> workers_;
  Handler handler_;
};

// Calls work(0) to work(count - 1) in workers, and `done` here as each ends, in no fixed order.
// An error from `done` stops them all.
Result<void> ForEachInWorkers(size_t count, int jobs,
                              const std::function<std::string(size_t)>& work,
                              const std::function<Result<void>(Workers::Reply)>& done);

// One job, whose worker's death is an error.
Result<std::string> CallInWorker(const std::function<std::string()>& work);

}  // namespace assay
