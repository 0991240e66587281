#include "harness/commands/report/report.h"

#include <sys/mman.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include "harness/commands/report/python.h"
#include "harness/results/changes.h"
#include "harness/results/context.h"
#include "harness/results/shards.h"
#include "harness/results/summary.h"
#include "harness/support/descriptor.h"
#include "workloads/input_error.h"

namespace skipbench {
namespace {

// A path that the next program can read, and that leaves nothing to clean up.
std::string keep_in_memory(const Json& results) {
  std::string path = absl::StrCat("/proc/self/fd/", checked(::memfd_create("run", 0), "memfd"));
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path);
  file << results.dump(-1, ' ', false, Json::error_handler_t::replace) << std::flush;
  return path;
}

// Joins shards, and derives each run's statistics afresh, since an older file lacks some of them.
// `source` is the file that names the run.
std::vector<Json> read_runs(const std::vector<std::string>& paths) {
  std::vector<Json> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back(read_results(path));

  std::vector<Json> runs;
  for (const std::vector<std::size_t>& members : group_into_runs(files)) {
    std::vector<Json> shards;
    shards.reserve(members.size());
    for (const std::size_t member : members) shards.push_back(std::move(files[member]));
    if (shards.size() == 1) summarise(shards.front());
    runs.push_back(shards.size() == 1 ? std::move(shards.front()) : join_shards(std::move(shards)));
    runs.back()["source"] = paths[members.front()];
  }
  return runs;
}

Json change_row(Json row, const Estimate& change, const std::string& verdict) {
  row.update({{"change", change.median}, {"verdict", verdict}});
  if (change.interval) row.update({{"low", change.interval->low}, {"high", change.interval->high}});
  return row;
}

Json rows_of(const std::vector<StructureChange>& changes) {
  Json rows = Json::array();
  for (const StructureChange& one : changes) {
    rows.push_back(
        change_row({{"structure", one.structure}, {"cells", one.cells}, {"part", one.part}},
                   one.change, one.verdict));
  }
  return rows;
}

// What `compare` would find, or its `refusal`.
Json changes_between(const Json& first, const Json& later) {
  Json found = {{"machine_differences", machine_differences(first["context"], later["context"])}};
  try {
    const Changes changes = find_changes(first, later);
    for (const CellChange& cell : changes.cells) {
      found["cells"].push_back(
          change_row({{"name", cell.name}, {"old_ns", cell.old_ns}, {"new_ns", cell.new_ns}},
                     cell.change, cell.verdict));
    }
    found.update({{"structures", rows_of(changes.structures)}, {"parts", rows_of(changes.parts)}});
    if (changes.drift) found["drift"] = *changes.drift;
  } catch (const InputError& refusal) {
    found["refusal"] = refusal.what();
  }
  return found;
}

void compare_with_the_first(std::vector<Json>& runs) {
  const Json* first = nullptr;
  for (Json& run : runs) {
    if (run["summary"].empty()) continue;
    if (first == nullptr) {
      first = &run;
    } else {
      run["changes"] = changes_between(*first, run);
    }
  }
}

}  // namespace

void make_report(const ReportOptions& options) {
  const std::filesystem::path beside = std::filesystem::path(options.files.front()).parent_path();
  std::vector<std::string> arguments = {"--out=" +
                                        (options.out.empty() ? beside.string() : options.out)};
  arguments.push_back("--style=" + options.style);
  for (const std::string& name : options.structures) arguments.push_back("--structure=" + name);
  if (options.pdf) arguments.emplace_back("--pdf");
  if (options.force) arguments.emplace_back("--force");
  arguments.emplace_back("--");
  try {
    std::vector<Json> runs = read_runs(options.files);
    compare_with_the_first(runs);
    for (Json& run : runs) {
      run.erase("benchmarks");  // Most of the file, and never drawn.
      arguments.push_back(keep_in_memory(run));
    }
  } catch (const Json::exception& problem) {
    throw InputError(absl::StrJoin(options.files, ", ") + ": malformed results: " + problem.what());
  }
  become_drawing_package(arguments);
}

}  // namespace skipbench
