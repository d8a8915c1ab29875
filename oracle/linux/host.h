// Runs a process on the host's own processor, under the same model.
#pragma once

#include <memory>

#include "oracle/linux/host_memory.h"
#include "oracle/linux/process.h"
#include "oracle/linux/tracee.h"

namespace assay::oracle::linux_model {

class Host {
 public:
  // A stop for a system call takes about as long as this much work.
  static constexpr uint64_t kWorkOfStop = 1000;

  // The error says why the host cannot run it. It gives no coverage.
  std::expected<Observation, std::string> Run(const Job& job);

 private:
  Observation RunOnce(Job job);

  // Made when first needed, and reused.
  std::unique_ptr<Tracee> tracee_;
  std::unique_ptr<HostMemory> memory_;
};

}  // namespace assay::oracle::linux_model
