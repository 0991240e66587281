// A node is on level k with chance q = p^k, so that level is occupied somewhere among m nodes with
// chance 1 - (1-q)^m. Every expectation is a sum of such chances; see docs/choosing-p.md.
#include "harness/levels/theory.h"

#include <cmath>
#include <cstdint>

namespace skipbench {
namespace {

double chance_occupied(double q, double nodes) { return -std::expm1(nodes * std::log1p(-q)); }

// The mean of chance_occupied(q, m) over m = 0, 1, ..., n-1, by summing the geometric series.
double mean_chance_occupied(double q, double n) {
  // Here the closed form would subtract nearly equal numbers, and its first-order term is enough.
  if (n * q < 1e-7) return (n - 1) * q / 2;
  return 1 - chance_occupied(q, n) / (n * q);
}

}  // namespace

Expectation exact_expectation(double p, std::size_t size, int cap) {
  const auto n = static_cast<double>(size);
  Expectation expected;
  for (int level = 0; level < cap; ++level) {
    const double q = std::pow(p, level);
    const bool top = level == cap - 1;
    // Moves right pass the nodes that follow the last taller one before the key. Nothing is taller
    // than the top level, so there they pass every smaller key.
    const double moves = top ? (n - 1) / 2 * q : (1 - p) * mean_chance_occupied(q * p, n) / p;
    // A comparison ends the level if the key or a later one is on it. That node is new to the
    // search unless it is on the level above too.
    const double stops = mean_chance_occupied(q, n) + chance_occupied(q, n) / n;
    expected.links_per_node += q;
    expected.height += chance_occupied(q, n);
    expected.comparisons += moves + stops;
    expected.distinct_nodes += moves + (top ? stops : (1 - p) * stops);
  }
  expected.bytes_per_key = 2 * sizeof(std::uint64_t) + sizeof(void*) * expected.links_per_node;
  return expected;
}

double height_probability(double p, int height, int cap) {
  return std::pow(p, height - 1) * (height == cap ? 1 : 1 - p);
}

double pugh_bound(double p, std::size_t size) {
  const double levels = std::log(static_cast<double>(size)) / -std::log(p);
  return levels / p + 1 / (1 - p) + 1;
}

TableOneRow pugh_table_one(double p) {
  return {.time = 1 / (2 * p * -std::log2(p)), .links = 1 / (1 - p)};
}

}  // namespace skipbench
