// A cell is one structure on one workload under one set of conditions.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "harness/replay/subject.h"
#include "workloads/keys/key_source.h"
#include "workloads/workload.h"

namespace skipbench {

inline constexpr std::string_view kControl = "control";
inline constexpr std::string_view kControlDescription =
    "The baseline measured a second time, to show the noise; always in a run";

struct Conditions {
  KeySource keys;
  std::size_t size = 0;
  std::optional<double> skew;
  std::size_t value_bytes = kNarrowValue;

  Shape shape() const { return {.text_keys = keys.is_text(), .value_bytes = value_bytes}; }
  std::string name() const;  // "u64/1000", then whatever is not the default.
};

struct Contender {
  std::string structure;             // The subject's name, or "control".
  const Subject* subject = nullptr;  // Null if the workload's family has no such structure.
  std::optional<double> p;

  std::string label() const;  // "pugh:p=0.25"
  friend bool operator==(const Contender&, const Contender&) = default;
};

std::string structure_label(std::string_view structure, std::optional<double> p);

struct Cell {
  const Workload* workload;
  Conditions conditions;
  Contender contender;
  std::string baseline;     // A contender's label.
  std::string unsupported;  // Why the cell cannot run; empty if it can.
  bool latency = false;

  std::string name() const;  // "find-hit/pugh:p=0.25/u64/1000"
};

// Why `subject` cannot run `workload`, or empty if it can.
std::string why_unsupported(const Subject* subject, const Workload& workload,
                            const Conditions& conditions);

}  // namespace skipbench
