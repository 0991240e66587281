// Counts what real lists hold and what their searches do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <skipbench/classic/list.h>

#include "harness/levels/theory.h"
#include "harness/statistics/mean.h"

namespace skipbench {

// Cache lines are counted for this many random searches in each list.
inline constexpr std::size_t kLineSearches = 128;

// Lists are independent and the searches within one are not, so a `Counts` gets one total per list.
struct Census {
  Counts links;
  Counts bytes;
  Counts height;
  Counts comparisons;
  Counts distinct_nodes;
  Counts plain_lines;
  Counts span_lines;
  Counts cached_lines;
  std::array<std::uint64_t, kHeightCap + 1> nodes_on_level{};
  std::vector<std::uint64_t> searches_by_comparisons;

  void merge(const Census& other);

  // Adds all but the cache lines, by walking each level and searching once for each key.
  template <class List>
  void count(const List& list);
};

struct Population {
  double p;
  std::size_t size;
  std::size_t lists;
  std::uint64_t seed;
};

// Builds and counts the lists. The result does not depend on `threads`. `on_progress` is called on
// the calling thread with the fraction done, and may throw to stop the work.
Census take_census(const Population& population, unsigned threads,
                   const std::function<void(double)>& on_progress);

// Rough costs of one list, known beforehand.
double estimate_list_seconds(double p, std::size_t size);
double estimate_list_bytes(double p, std::size_t size);

struct SearchCounter : classic::Observer {
  // The node that stopped one level is the only one that a search can meet again.
  void compared(int /*level*/, const auto& link, bool advanced) {
    ++comparisons;
    distinct_nodes += link.next != last_stop ? 1 : 0;
    if (!advanced) last_stop = link.next;
  }

  std::uint64_t comparisons = 0;
  std::uint64_t distinct_nodes = 0;
  const void* last_stop = nullptr;
};

template <class List>
void Census::count(const List& list) {
  std::uint64_t list_links = 0;
  for (int level = 0; level < list.height(); ++level) {
    for (auto* node = list.head()[level].next; node != nullptr; node = node->tower()[level].next) {
      ++nodes_on_level[level];
      ++list_links;
    }
  }
  links.add(list_links);
  bytes.add(list.size() * sizeof(typename List::Node) + list_links * sizeof(typename List::Link));
  height.add(list.height());

  SearchCounter total;
  for (const auto& [key, value] : list) {
    SearchCounter search;
    list.trace(key, search);
    total.comparisons += search.comparisons;
    total.distinct_nodes += search.distinct_nodes;
    if (search.comparisons >= searches_by_comparisons.size()) {
      searches_by_comparisons.resize(search.comparisons + 1);
    }
    ++searches_by_comparisons[search.comparisons];
  }
  comparisons.add(total.comparisons);
  distinct_nodes.add(total.distinct_nodes);
}

}  // namespace skipbench
