// Sends the same random commands to a real Redis and to every index, and compares every reply.
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include "harness/tests/random_commands.h"
#include "harness/tests/zset_replies.h"

namespace skipbench {
namespace {

// Runs a program from PATH, which is killed if this process dies first.
pid_t start(std::vector<std::string> words, const std::string& input, const std::string& output) {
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

bool succeeds(pid_t child) {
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
    for (int wait = 0; wait < 3'000 && !std::filesystem::exists(socket_); ++wait) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }
  RedisServer(const RedisServer&) = delete;
  RedisServer& operator=(const RedisServer&) = delete;
  ~RedisServer() {
    ::kill(server_, SIGTERM);
    EXPECT_TRUE(succeeds(server_));
  }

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
  ScratchFile log_{"", "redis"};
  std::string socket_;
  pid_t server_;
};

// Redis 7.0 prints a score with 17 digits, so lines that differ may still hold one number.
bool same_reply_line(const std::string& ours, const std::string& theirs) {
  if (ours == theirs) return true;
  const std::vector<std::string> a = absl::StrSplit(ours, '"');
  const std::vector<std::string> b = absl::StrSplit(theirs, '"');
  double x = 0;
  double y = 0;
  return a.size() == 3 && b.size() == 3 && a[0] == b[0] && absl::SimpleAtod(a[1], &x) &&
         absl::SimpleAtod(b[1], &y) && x == y && std::signbit(x) == std::signbit(y);
}

// When a reply is slow to come, redis-cli adds a line such as "(0.52s)".
std::vector<std::string> reply_lines(const std::string& text) {
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with('(') && line.ends_with("s)") && absl::ascii_isdigit(line[1]);
  });
  return lines;
}

// A reply begins on any line but a list's later items.
bool begins_reply(const std::string& line) {
  int number = 1;
  return !absl::SimpleAtoi(line.substr(0, line.find(')')), &number) || number == 1;
}

TEST(RealRedis, GivesTheSameReplyToEveryCommand) {
  if (!succeeds(start({"redis-server", "--version"}, "/dev/null", "/dev/null"))) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI must install redis-server";
    GTEST_SKIP() << "redis-server is not installed";
  }
  constexpr int kCommands = 100'000;
  const RedisServer server;
  const bool rank_with_score = server.replies_to("ZRANK z a WITHSCORE\n").starts_with("(nil)");
  const std::string script = RandomCommands(/*seed=*/1, rank_with_score).lines(kCommands);
  const std::vector<std::string> commands = absl::StrSplit(script, '\n');
  const std::vector<std::string> theirs = reply_lines(server.replies_to(script));

  for (const std::string& index : sorted_set_indexes()) {
    const std::vector<std::string> ours = reply_lines(replies_to(script, index));
    int replies = 0;
    for (std::size_t line = 0; line + 1 < std::min(ours.size(), theirs.size()); ++line) {
      replies += begins_reply(ours[line]) && begins_reply(theirs[line]);
      ASSERT_TRUE(same_reply_line(ours[line], theirs[line]))
          << index << ", command " << replies << ": " << commands[replies - 1]
          << "\n  ours:  " << ours[line] << "\n  Redis: " << theirs[line];
    }
    EXPECT_EQ(ours.size(), theirs.size());
    EXPECT_EQ(replies, kCommands);
  }
}

}  // namespace
}  // namespace skipbench
