// Any bytes, read as a key file, must be refused or give distinct keys. The first byte chooses the
// options.
#include <set>

#include "workloads/files/key_file.h"
#include "workloads/fuzz/memory_file.h"
#include "workloads/input_error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skipbench;
  if (size == 0) return 0;
  const std::optional<std::string> columns[] = {std::nullopt, "1", "2", "id"};
  try {
    const KeyFile file = read_key_file({.path = memory_file({data + 1, size - 1}),
                                        .column = columns[data[0] & 3],
                                        .force_strings = (data[0] & 4) != 0});
    const KeyList keys = file.keys.draw(file.distinct, 1);
    std::set<std::string> distinct;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      distinct.emplace(keys.is_text() ? keys.text(i) : std::to_string(keys.numbers[i]));
    }
    if (distinct.size() != file.distinct || file.distinct > file.rows) std::abort();
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
