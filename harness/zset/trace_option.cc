#include "harness/zset/trace_option.h"

#include <memory>
#include <utility>

#include "workloads/sorted_sets/trace.h"

namespace skipbench {
namespace {

std::uint64_t fingerprint(const Stream& stream) {
  std::uint64_t hash = derive_seed(0, stream.keys.bytes);
  for (const Op& op : stream.ops) hash = derive_seed(hash + op.kind, op.argument);
  for (const std::uint64_t number : stream.keys.numbers) hash = derive_seed(hash, number);
  for (const std::uint64_t end : stream.keys.text_ends) hash = derive_seed(hash, end);
  return hash;
}

}  // namespace

void add_trace(const PlanOptions& options, Settings& settings) {
  const auto trace = std::make_shared<const Trace>(read_trace(options.trace));
  for (const std::string& note : describe(*trace)) settings.notes.push_back(note);
  if (!options.sizes.empty())
    settings.notes.emplace_back("trace: replayed whole, whatever --sizes says");
  settings.file_fingerprint = derive_seed(settings.file_fingerprint, fingerprint(trace->stream));

  std::vector<Grid>& grids = settings.preset.grids;
  grids.resize(1);
  settings.whole_preset = false;
  if (options.workloads.empty() && settings.file_workloads.empty()) grids.front().workloads.clear();
  settings.file_workloads.push_back(std::make_shared<const Workload>(trace_workload(trace)));
  Grid own = grids.front();
  own.workloads = {settings.file_workloads.back().get()};
  own.sizes_are_users = false;
  grids.push_back(std::move(own));
}

}  // namespace skipbench
