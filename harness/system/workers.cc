#include "harness/system/workers.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "harness/system/process.h"
#include "harness/system/scratch.h"
#include "harness/system/supervisor.h"

namespace assay {
namespace {

// A message is its length, then its bytes. A blocking socket sends and receives them whole.
bool SendMessage(const Descriptor& socket, const std::string& message) {
  uint64_t size = message.size();
  iovec parts[] = {{&size, sizeof size}, {const_cast<char*>(message.data()), size}};
  const msghdr header{.msg_iov = parts, .msg_iovlen = std::size(parts)};
  return std::cmp_equal(sendmsg(socket.Number(), &header, MSG_NOSIGNAL), sizeof size + size);
}

std::optional<std::string> ReceiveMessage(const Descriptor& socket) {
  const auto receive = [&](void* bytes, size_t size) {
    return size == 0 || std::cmp_equal(recv(socket.Number(), bytes, size, MSG_WAITALL), size);
  };
  uint64_t size = 0;
  if (!receive(&size, sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  if (!receive(message.data(), size)) return std::nullopt;
  return message;
}

std::unexpected<Error> FailToStart() {
  return Fail(fmt::format("cannot start a worker: {}", std::strerror(errno)));
}

}  // namespace

Workers::Workers(int count, Handler handler) : workers_(count), handler_(std::move(handler)) {}

Workers::~Workers() {
  for (Worker& worker : workers_) {
    if (worker.id != 0) kill(worker.id, SIGKILL);
  }
  for (Worker& worker : workers_) {
    if (worker.id != 0) Stop(worker);
  }
}

bool Workers::HasIdle() const {
  return std::ranges::any_of(workers_, [](const Worker& worker) { return !worker.ticket; });
}

bool Workers::HasBusy() const {
  return std::ranges::any_of(workers_, [](const Worker& worker) { return !!worker.ticket; });
}

Result<void> Workers::Start(Worker& worker) {
  if (auto root = ScratchRoot(); !root) return Fail(root);
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return FailToStart();
  worker.socket = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  const pid_t id = fork();
  if (id < 0) return FailToStart();
  if (id == 0) Serve(far_end);
  worker.id = id;
  return {};
}

void Workers::Serve(const Descriptor& socket) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  RestoreDefaultSignals();
  workers_.clear();
  // An exception must not unwind into this copy of the parent's frames.
  [&]() noexcept {
    while (const std::optional<std::string> request = ReceiveMessage(socket)) {
      if (!SendMessage(socket, handler_(*request))) break;
    }
  }();
  _exit(0);
}

std::string Workers::Stop(Worker& worker) {
  kill(worker.id, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(worker.id, &status, 0));
  worker.id = 0;
  return WIFSIGNALED(status) ? "the worker died of " + SignalName(WTERMSIG(status))
                             : fmt::format("the worker exited with {}", WEXITSTATUS(status));
}

Result<void> Workers::Submit(size_t ticket, const std::string& request) {
  Worker& worker = *std::ranges::find_if(workers_, [](const Worker& it) { return !it.ticket; });
  if (worker.id == 0) {
    if (auto started = Start(worker); !started) return started;
  }
  worker.ticket = ticket;
  // Await then reports the death.
  if (!SendMessage(worker.socket, request)) kill(worker.id, SIGKILL);
  return {};
}

Result<Workers::Reply> Workers::Await() {
  std::vector<pollfd> sockets;
  sockets.reserve(workers_.size());
  for (const Worker& worker : workers_) {
    sockets.push_back({.fd = worker.ticket ? worker.socket.Number() : -1, .events = POLLIN});
  }
  // The time limit catches a signal that comes just before the call.
  while (!Interrupted() && poll(sockets.data(), sockets.size(), 200) <= 0) continue;
  if (Interrupted()) return FailAsInterrupted();

  const auto ready = std::ranges::find_if(sockets, [](pollfd it) { return it.revents != 0; });
  Worker& worker = workers_[ready - sockets.begin()];
  const size_t ticket = *std::exchange(worker.ticket, std::nullopt);
  std::optional<std::string> answer = ReceiveMessage(worker.socket);
  if (!answer) return Reply{ticket, std::unexpected(Stop(worker))};
  return Reply{ticket, std::move(*answer)};
}

Result<void> ForEachInWorkers(size_t count, int jobs,
                              const std::function<std::string(size_t)>& work,
                              const std::function<Result<void>(Workers::Reply)>& done) {
  Workers workers(jobs, [&](const std::string& index) { return work(std::stoull(index)); });
  std::optional<Workers::Reply> finished;
  for (size_t next = 0;;) {
    // Workers get their next job before `done` takes its time.
    for (; next < count && workers.HasIdle(); ++next) {
      if (auto submitted = workers.Submit(next, std::to_string(next)); !submitted) return submitted;
    }
    if (finished) {
      if (auto accepted = done(std::move(*finished)); !accepted) return accepted;
    }
    if (!workers.HasBusy()) return {};
    Result<Workers::Reply> reply = workers.Await();
    if (!reply) return Fail(reply);
    finished = std::move(*reply);
  }
}

Result<std::string> CallInWorker(const std::function<std::string()>& work) {
  Workers worker(1, [&](const std::string& /*request*/) { return work(); });
  return worker.Submit(0, "")
      .and_then([&] { return worker.Await(); })
      .and_then([](Workers::Reply reply) -> Result<std::string> {
        if (!reply.answer) return Fail(reply.answer.error());
        return std::move(*reply.answer);
      });
}

}  // namespace assay
