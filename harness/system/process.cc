#include "harness/system/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/posix/vfork_launcher.hpp>
#include <boost/process/v2/process.hpp>
#include <csignal>
#include <cstring>
#include <sstream>

#include "harness/system/descriptor.h"
#include "harness/system/supervisor.h"

namespace assay {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr size_t kLongestStream = size_t{16} << 20;
constexpr int kCannotExecute = 127;

// Streams go to files in memory, not to pipes: the file size limit then caps a flood, and a child
// that keeps one open cannot make us wait.
class Stream {
 public:
  Stream() : file_(memfd_create("stream", MFD_CLOEXEC)) {}

  int Number() const { return file_.Number(); }

  std::string Text() const {
    std::string text(std::clamp<off_t>(lseek(Number(), 0, SEEK_END), 0, kLongestStream), '\0');
    text.resize(std::max<ssize_t>(pread(Number(), text.data(), text.size(), 0), 0));
    return text;
  }

 private:
  Descriptor file_;
};

// A Boost.Process initialiser. It runs after vfork, so it shares the parent's memory.
struct ChildSetup {
  const ProcessCall& call;
  const Stream& output;
  const Stream& errors;
  int& failure;

  boost::system::error_code on_exec_setup(auto& /*launcher*/, const auto& /*program*/,
                                          auto& /*words*/) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGXFSZ, SIG_DFL);
    // Fails only under a limit that is lower already.
    const rlimit size{call.file_size_limit, call.file_size_limit};
    setrlimit(RLIMIT_FSIZE, &size);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0 ||
        dup2(output.Number(), STDOUT_FILENO) < 0 || dup2(errors.Number(), STDERR_FILENO) < 0 ||
        (!call.folder.empty() && chdir(call.folder.c_str()) != 0)) {
      return {errno, boost::system::system_category()};
    }
    return {};
  }

  // Boost would call exit(), which runs the parent's destructors and flushes its buffers.
  void on_exec_error(auto& /*launcher*/, const auto& /*program*/, auto& /*words*/,
                     const boost::system::error_code& problem) {
    failure = problem.value();
    _exit(kCannotExecute);
  }
};

// Boost tells the I/O context of the fork from inside the child, where the context would reopen
// its descriptors in the parent's memory. A context that nothing has used yet has none.
pid_t Launch(const fs::path& program, ChildSetup setup) {
  boost::asio::io_context context;
  boost::system::error_code problem;
  const Words arguments(setup.call.words.begin() + 1, setup.call.words.end());
  auto child = boost::process::v2::posix::vfork_launcher()(context.get_executor(), problem,
                                                           program.string(), arguments, setup);
  if (problem && setup.failure == 0) setup.failure = problem.value();
  const pid_t id = child.id();
  child.detach();
  return id;
}

bool HasLineWith(std::string_view output, std::string_view text) {
  return output.find('\n', output.find(text)) != std::string_view::npos;
}

// False if it ran out of time.
bool AwaitEnd(const Descriptor& handle, const ProcessCall& call, const Stream& output) {
  const auto deadline = Clock::now() + call.time_limit;
  const int pause_ms = call.until.empty() ? 100 : 5;
  pollfd ended{.fd = handle.Number(), .events = POLLIN};
  while (poll(&ended, 1, pause_ms) <= 0 && !Interrupted()) {
    if (!call.until.empty() && HasLineWith(output.Text(), call.until)) break;
    if (Clock::now() >= deadline) return false;
  }
  return true;
}

bool MachineLimitsFileSize(const ProcessCall& call) {
  rlimit size{};
  return getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur < call.file_size_limit;
}

}  // namespace

Result<ProcessResult> RunProcess(const ProcessCall& call) {
  const std::string& name = call.words.front();
  const std::optional<fs::path> program = FindProgram(ProgramFrom(call.folder, name));
  if (!program) return Fail(fmt::format("cannot run `{}`: there is no such program", name));

  const Stream output;
  const Stream errors;
  int failure = 0;
  const pid_t child = Launch(*program, {call, output, errors, failure});
  ProcessResult result;
  if (child > 0) {
    const Descriptor handle(syscall(SYS_pidfd_open, child, 0));
    if (handle.Number() < 0 && failure == 0) failure = errno;
    result.timed_out = failure == 0 && !AwaitEnd(handle, call, output);
    // Before it is reaped, while no other group can have its number.
    kill(-child, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    result.exit_code = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
  }
  if (failure != 0) return Fail(fmt::format("cannot run `{}`: {}", name, std::strerror(failure)));
  if (Interrupted()) return FailAsInterrupted();
  if (result.exit_code == -SIGXFSZ && MachineLimitsFileSize(call)) {
    return Fail(fmt::format("`{}` met this machine's file size limit (ulimit -f)", name));
  }
  result.standard_output = output.Text();
  result.standard_error = errors.Text();
  return result;
}

std::string DescribeEnd(const ProcessResult& result) {
  if (result.timed_out) return "ran out of time";
  if (result.exit_code == -SIGXFSZ) return "wrote more than the size limit";
  if (result.exit_code < 0) return "crashed with " + SignalName(-result.exit_code);
  return fmt::format("exited with {}", result.exit_code);
}

std::string ProgramFrom(const fs::path& folder, const std::string& name) {
  return name.contains('/') ? (folder / name).string() : name;
}

std::optional<fs::path> FindProgram(const std::string& name) {
  const char* path = std::getenv("PATH");
  const bool searched = !name.contains('/');
  std::istringstream places(searched && path != nullptr ? path : ".");
  for (std::string place; std::getline(places, place, ':');) {
    const fs::path program = fs::path(place) / name;
    if (access(program.c_str(), X_OK) == 0 && !fs::is_directory(program)) {
      return fs::absolute(program);
    }
  }
  return std::nullopt;
}

std::string SignalName(int signal) {
  const char* name = sigabbrev_np(signal);
  return name ? fmt::format("SIG{}", name) : fmt::format("signal {}", signal);
}

}  // namespace assay
