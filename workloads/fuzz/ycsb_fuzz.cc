// Any bytes, read as a YCSB workload file, must be refused or give settings that the generators
// can work with.
#include "workloads/fuzz/memory_file.h"
#include "workloads/input_error.h"
#include "workloads/ycsb/generators.h"
#include "workloads/ycsb/workload_file.h"
#include "workloads/ycsb/ycsb.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skipbench;
  YcsbSettings settings;
  try {
    settings = read_ycsb_file(memory_file({data, size})).settings;
  } catch (const InputError&) {
    return 0;
  }
  const std::uint64_t loaded = std::max<std::uint64_t>(1, settings.record_count);
  if (ycsb_workload("fuzz", "", settings).extent(loaded).entries < loaded) std::abort();
  Random random(size);
  RecordChooser choose(settings, loaded, settings.operation_count);
  for (std::uint64_t records = loaded; records < loaded + 10; ++records) {
    const std::uint64_t length = ycsb_scan_length(settings, random);
    if (choose(records, random) >= records) std::abort();
    if (length < settings.min_scan || length > settings.max_scan) std::abort();
  }
  return 0;
}
