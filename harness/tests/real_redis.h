// A private redis-server for one test, and connections to it.
#pragma once

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "workloads/tests/scratch_file.h"

namespace skipbench::real_redis {

// Runs a program from PATH, which is killed if this process dies first.
inline pid_t start(std::vector<std::string> words, const std::string& input,
                   const std::string& output) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  std::fflush(stdout);  // Or the child would print what is buffered a second time.
  const pid_t child = ::fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  if (child > 0) return child;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (std::freopen(input.c_str(), "r", stdin) && std::freopen(output.c_str(), "w", stdout)) {
    ::execvp(argv[0], argv.data());
  }
  std::_Exit(EXIT_FAILURE);
}

inline bool succeeds(pid_t child) {
  int status = 0;
  return ::waitpid(child, &status, 0) == child && status == 0;
}

// A server that listens only on a socket in a private folder, and saves nothing.
class RedisServer {
 public:
  RedisServer()
      : socket_(log_.path() + ".socket"),
        server_(start(
            {"redis-server", "--port", "0", "--unixsocket", socket_, "--save", "", "--dir",
             std::filesystem::path(socket_).parent_path(), "--zset-max-listpack-entries", "0"},
            "/dev/null", log_.path())) {
    for (int wait = 0; wait < 3'000 && !answers(); ++wait) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }
  RedisServer(const RedisServer&) = delete;
  RedisServer& operator=(const RedisServer&) = delete;
  ~RedisServer() {
    ::kill(server_, SIGTERM);
    EXPECT_TRUE(succeeds(server_));
  }

  const std::string& socket() const { return socket_; }

  std::string replies_to(const std::string& commands) const {
    const ScratchFile input(commands);
    const ScratchFile output("");
    EXPECT_TRUE(
        succeeds(start({"redis-cli", "-s", socket_, "--no-raw"}, input.path(), output.path())));
    std::ostringstream text;
    text << std::ifstream(output.path()).rdbuf();
    return text.str();
  }

 private:
  // The socket's file appears before the server listens on it, so only a reply shows it is ready.
  bool answers() const {
    return std::filesystem::exists(socket_) &&
           succeeds(start({"redis-cli", "-s", socket_, "PING"}, "/dev/null", "/dev/null"));
  }

  ScratchFile log_{"", "redis"};
  std::string socket_;
  pid_t server_;
};

class Connection {
 public:
  explicit Connection(const RedisServer& server)
      : socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_un address{.sun_family = AF_UNIX};
    server.socket().copy(address.sun_path, sizeof(address.sun_path) - 1);
    EXPECT_EQ(::connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof(address)), 0);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { ::close(socket_); }

  // The server takes lines of plain words too.
  void send(const std::string& lines) const {
    EXPECT_EQ(::write(socket_, lines.data(), lines.size()), std::ssize(lines));
  }

  // All that has arrived since the last call, once it holds `mark`.
  std::string receive_through(const std::string& mark) const {
    std::string text;
    while (text.find(mark) == std::string::npos) {
      std::array<char, 4096> buffer{};
      const ssize_t count = ::read(socket_, buffer.data(), buffer.size());
      if (count <= 0) throw std::runtime_error("Redis closed the connection");
      text.append(buffer.data(), count);
    }
    return text;
  }

 private:
  int socket_;
};

class RealRedis : public testing::Test {
  void SetUp() override {
    if (succeeds(start({"redis-server", "--version"}, "/dev/null", "/dev/null"))) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI must install redis-server";
    GTEST_SKIP() << "redis-server is not installed";
  }
};

}  // namespace skipbench::real_redis
