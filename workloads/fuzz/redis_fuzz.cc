// Feeds any bytes to the Redis parser, and whatever it accepts to the reference model.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "workloads/redis/command.h"
#include "workloads/redis/line.h"
#include "workloads/redis/numbers.h"
#include "workloads/sorted_sets/model.h"

namespace skipbench::redis {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

// Words and scores must read back from the way that we print them.
void check_round_trip(Words words) {
  std::string text;
  for (const std::string_view word : words) {
    text += quote(word) + '\t';
    if (const auto score = parse_score(word)) require(parse_score(format_score(*score)) == score);
  }
  LineSplitter splitter;
  const Line again = splitter.split("ECHO " + text);
  require(!again.fault && std::ranges::equal(again.words.subspan(1), words));
}

void replay(std::string_view input) {
  LineSplitter splitter;
  Command command;
  Stream stream;
  while (!input.empty()) {
    const std::string_view text = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(text.size() + 1, input.size()));
    const Line line = splitter.split(text);
    if (line.words.empty()) continue;
    check_round_trip(line.words);
    parse_command(line.words, command);
    for (const KeyedOp& keyed : command.ops) append(stream, keyed.op);
  }
  require(make_sorted_set_model()->replay(stream).entries <= stream.ops.size());
}

}  // namespace
}  // namespace skipbench::redis

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  skipbench::redis::replay({reinterpret_cast<const char*>(data), size});
  return 0;
}
