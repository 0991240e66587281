#include "harness/commands/compare/compare.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include "harness/results/changes.h"
#include "harness/results/context.h"
#include "harness/support/exit_status.h"
#include "workloads/input_error.h"

namespace skipbench {
namespace {

// A bare number is refused, since 0.5 could mean a half or half a percent.
double parse_threshold(const std::string& text) {
  double percent = 0;
  if (!text.ends_with('%') || !absl::SimpleAtod(text.substr(0, text.size() - 1), &percent) ||
      !std::isfinite(percent) || percent < 0) {
    throw InputError("--threshold takes a percentage, such as 5%, not '" + text + "'");
  }
  return percent / 100;
}

Json read_timed_results(const std::string& path) {
  Json results = read_results(path);
  if (results["summary"].empty()) throw InputError(path + ": has no timed cells to compare");
  return results;
}

// Keeps a name from a file from steering the terminal.
std::string printable(const std::string& text) { return absl::Utf8SafeCHexEscape(text); }

std::string describe(const Estimate& change) {
  const std::string interval =
      change.interval ? absl::StrFormat("%+.1f%% to %+.1f%%", 100 * change.interval->low,
                                        100 * change.interval->high)
                      : "too few rounds";
  return absl::StrFormat("%+7.1f%%  %-20s", 100 * change.median, interval);
}

void print_cells(const std::vector<CellChange>& cells, std::ostream& out) {
  int width = 4;
  for (const CellChange& cell : cells) width = std::max(width, static_cast<int>(cell.name.size()));
  out << absl::StrFormat("%-*s %10s %10s %8s  %s\n", width, "cell", "old ns", "new ns", "change",
                         "99% interval");
  for (const CellChange& cell : cells) {
    out << absl::StrFormat("%-*s %10.1f %10.1f %s %s\n", width, printable(cell.name), cell.old_ns,
                           cell.new_ns, describe(cell.change), cell.verdict);
  }
}

std::string name_of(const StructureChange& some) {
  return printable(some.structure + (some.part.empty() ? "" : " (" + some.part + ")"));
}

// Of the parts, only those that changed.
void print_structures(const Changes& changes, std::ostream& out) {
  if (!changes.drift) return;
  out << absl::StrFormat("\n%-40s %5s %8s  %s\n", "structure", "cells", "change", "99% interval");
  for (const auto* list : {&changes.structures, &changes.parts}) {
    for (const StructureChange& some : *list) {
      if (!some.part.empty() && (some.verdict == "ok" || some.verdict == "not judged")) continue;
      out << absl::StrFormat("%-40s %5d %s %s\n", name_of(some), some.cells, describe(some.change),
                             some.verdict);
    }
  }
  out << "\nWitnesses: " << absl::StrJoin(changes.witnesses, ", ") << ".\n";
  out << absl::StrFormat(
      "The witnesses changed by %+.1f%%, which was put down to the machine and taken out.\n",
      100 * *changes.drift);
}

// Each cell with this status, and its reason if it has one.
std::set<std::string> cells_that_are(const char* status, const Json& results) {
  std::set<std::string> cells;
  for (const Json& row : results["summary"]) {
    if (row["status"] != status) continue;
    const bool explained = row["status"] != "ok" && row.value("reason", Json()).is_string();
    cells.insert(printable(row["name"]) + (explained ? ": " + printable(row["reason"]) : ""));
  }
  return cells;
}

void print_list(const char* heading, const std::set<std::string>& cells, std::ostream& out) {
  if (cells.empty()) return;
  out << '\n'
      << heading << " (" << cells.size() << "):\n  " << absl::StrJoin(cells, "\n  ") << '\n';
}

void print_unmatched(const Json& old_results, const Json& new_results, const Changes& changes,
                     std::ostream& out) {
  const auto alone_in = [&](const Json& results) {
    std::set<std::string> cells = cells_that_are("ok", results);
    for (const CellChange& cell : changes.cells) cells.erase(printable(cell.name));
    return cells;
  };
  print_list("Measured only in OLD", alone_in(old_results), out);
  print_list("Measured only in NEW", alone_in(new_results), out);
  print_list("Failed in OLD", cells_that_are("failed", old_results), out);
  print_list("Failed in NEW", cells_that_are("failed", new_results), out);
}

// Each slower structure; or where none is slower as a whole, each part; or else each cell.
std::vector<std::string> what_is_slower(const Changes& changes) {
  std::vector<std::string> names;
  for (const auto* list : {&changes.structures, &changes.parts}) {
    for (const StructureChange& some : *list) {
      if (some.verdict == "slower") names.push_back(name_of(some));
    }
    if (!names.empty()) return names;
  }
  for (const CellChange& cell : changes.cells) {
    if (cell.verdict == "slower") names.push_back(printable(cell.name));
  }
  return names;
}

int conclude(const Changes& changes, std::size_t failures, double threshold, std::ostream& out) {
  const std::vector<std::string> slower = what_is_slower(changes);
  const bool judged = std::ranges::any_of(
      changes.structures, [](const StructureChange& some) { return some.verdict != "not judged"; });
  if (failures > 0) out << "FAIL: cells that failed in NEW: " << failures << ".\n";
  if (!slower.empty()) {
    out << absl::StrFormat("FAIL: more than %g%% slower: %s.\n", 100 * threshold,
                           absl::StrJoin(slower, ", "));
  }
  if (failures > 0 || !slower.empty()) return kExitFailed;
  if (changes.cells.empty()) throw InputError("the two runs have no measured cell in common");
  if (changes.structures.empty()) {
    throw InputError(
        "nothing to judge: the runs must share a structure whose code is not ours, such as "
        "absl-btree, and one more");
  }
  if (!judged) throw InputError("too few samples to judge; run with --rounds 6 or more");
  out << absl::StrFormat("PASS: no structure is shown to be more than %g%% slower.\n",
                         100 * threshold);
  return kExitDone;
}

}  // namespace

int compare_files(const CompareOptions& options, std::ostream& out, std::ostream& warnings) {
  const double threshold = parse_threshold(options.threshold);
  const Json old_results = read_timed_results(options.old_file);
  const Json new_results = read_timed_results(options.new_file);
  Changes changes;
  try {
    changes = find_changes(old_results, new_results, threshold);
  } catch (const Json::exception& problem) {
    throw InputError(options.old_file + " or " + options.new_file + ": " + problem.what());
  }
  if (!changes.cells.empty()) print_cells(changes.cells, out);
  print_unmatched(old_results, new_results, changes, out);
  print_structures(changes, out);
  out.flush();
  for (const std::string& difference :
       machine_differences(old_results["context"], new_results["context"])) {
    warnings << "warning: " << difference << '\n';
  }
  return conclude(changes, cells_that_are("failed", new_results).size(), threshold, out);
}

}  // namespace skipbench
