#include "harness/system/supervisor.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "harness/system/scratch.h"

namespace assay {
namespace {

constexpr int kStopSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

volatile std::sig_atomic_t stop_signal = 0;

// As a subreaper, this process inherits every orphan, even one that left its process group.
void KillDescendants() {
  for (bool found = true; found;) {
    found = false;
    std::ifstream children(fmt::format("/proc/self/task/{}/children", getpid()));
    for (pid_t child = 0; children >> child; found = true) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, __WALL);
    }
  }
}

}  // namespace

Supervisor::Supervisor() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // Without SA_RESTART, so that waits return.
  struct sigaction action{};
  action.sa_handler = [](int signal) { stop_signal = signal; };
  for (const int signal : kStopSignals) {
    // nohup asks that SIGHUP stay ignored.
    if (signal == SIGHUP && std::signal(signal, SIG_IGN) == SIG_IGN) continue;
    sigaction(signal, &action, nullptr);
  }
  // A write past the file size limit is then an error like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}

Supervisor::~Supervisor() {
  KillDescendants();
  RemoveScratchRoot();
  RestoreDefaultSignals();
}

int Interrupted() { return stop_signal; }

void RestoreDefaultSignals() {
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) std::signal(signal, SIG_DFL);
}

}  // namespace assay
