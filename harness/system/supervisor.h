// Makes sure that a run leaves nothing behind, however it ends.
#pragma once

#include "corpus/error.h"

namespace assay {

// While one lives, Ctrl-C and its kin only make Interrupted() true, so that every wait fails and
// destructors clean up. Its end kills the descendants that are left and removes all scratch files.
class Supervisor {
 public:
  Supervisor();
  ~Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
};

// The signal that asked the run to stop, or 0.
int Interrupted();

inline std::unexpected<Error> FailAsInterrupted() { return Fail("interrupted"); }

// For a child, between fork and its own work.
void RestoreDefaultSignals();

}  // namespace assay
