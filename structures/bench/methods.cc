// Times each public method of a container against absl::btree_map's.
// Usage: methods blocked|blocked-ranked|pugh|redis SIZE [METHOD...]
#include <algorithm>
#include <cstdio>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/btree_map.h>
#include <skipbench/blocked_skip_list.h>
#include <skipbench/skip_list.h>

#include "paired.h"

namespace skipbench::bench {
namespace {

using Number = std::uint64_t;

// The same keys in three orders.
struct Input {
  Keys inserted, probes;
  std::vector<std::pair<Number, Number>> sorted;
};

template <class Map>
struct Method {
  std::string_view name;
  bool starts_full;
  Number (*work)(Map& map, const Input& input);
  std::size_t keys_per_operation = 1;
};

Number sum_over(const auto& items, auto answer) {
  Number sum = 0;
  for (const auto& item : items) sum += answer(item);
  return sum;
}

template <class Map>
Number scan_100(Map& map, Number from) {
  Number sum = 0;
  if constexpr (requires { Map::kRanked; }) {
    map.scan(from, 100, [&](Number key, Number value) { sum += key + value; });
  } else {
    auto at = map.lower_bound(from);
    for (int i = 0; i < 100 && at != map.end(); ++i, ++at) sum += at->first + at->second;
  }
  return sum;
}

// clang-format off
template <class Map>
std::vector<Method<Map>> methods() {
  using In = const Input&;
  return {
    {"try_emplace", false, [](Map& m, In in) { return sum_over(in.inserted, [&](Number k) { return m.try_emplace(k, k).second; }); }},
    {"find", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.find(k)->second; }); }},
    {"erase(key)", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.erase(k); }); }},
    {"scan", true, [](Map& m, In in) { return sum_over(std::span(in.probes).first(in.probes.size() / 10), [&](Number k) { return scan_100(m, k); }); }, 10},
    {"insert", false, [](Map& m, In in) { return sum_over(in.inserted, [&](Number k) { return m.insert({k, k}).second; }); }},
    {"emplace", false, [](Map& m, In in) { return sum_over(in.inserted, [&](Number k) { return m.emplace(k, k).second; }); }},
    {"operator[]", false, [](Map& m, In in) { return sum_over(in.inserted, [&](Number k) { return ++m[k]; }); }},
    {"insert_or_assign", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.insert_or_assign(k, 1).second; }); }},
    {"emplace_hint(end)", false, [](Map& m, In in) { return sum_over(in.sorted, [&](auto e) { return m.emplace_hint(m.end(), e)->second; }); }},
    {"sorted-range", false, [](Map& m, In in) -> Number { m = Map(in.sorted.begin(), in.sorted.end()); return m.size(); }},
    {"at", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.at(k); }); }},
    {"contains", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.contains(k + 1); }); }},
    {"count", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.count(k); }); }},
    {"lower_bound", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.lower_bound(k - 1)->second; }); }},
    {"upper_bound", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { return m.upper_bound(k - 1)->second; }); }},
    {"equal_range", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { auto [a, b] = m.equal_range(k); return a->second + (b == m.end()); }); }},
    {"iterate", true, [](Map& m, In) { return sum_over(m, [](const auto& e) { return e.second; }); }},
    {"erase(begin)", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number) { const auto next = m.erase(m.begin()); return next == m.end(); }); }},
    {"erase(find)", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number k) { const auto next = m.erase(m.find(k)); return next == m.end(); }); }},
    {"erase(range)", true, [](Map& m, In in) -> Number { m.erase(m.find(in.sorted[in.sorted.size() / 2].first), m.end()); return m.size(); }},
    {"erase_if", true, [](Map& m, In) -> Number { return erase_if(m, [](const auto& e) { return e.first % 2 == 0; }); }},
    {"copy", true, [](Map& m, In) -> Number { return Map(m).begin()->first; }},
    {"copy-and-==", true, [](Map& m, In) -> Number { return Map(m) == m; }},
    {"merge", true, [](Map& m, In) -> Number { Map other; other.merge(m); return other.size(); }},
    {"move-and-swap", true, [](Map& m, In in) { return sum_over(in.probes, [&](Number) { Map other(std::exchange(m, Map())); m.swap(other); return m.begin()->first; }); }},
    {"clear", true, [](Map& m, In) -> Number { m.clear(); return m.size(); }},
  };
}
// clang-format on

// Small sizes run on many maps, so that a sample is long and no branch pattern repeats.
std::vector<Input> make_inputs(std::size_t size, int round) {
  std::vector<Input> inputs((100'000 + size - 1) / size);
  SplitMix64 seeds(round);
  for (Input& input : inputs) {
    input.inserted = random_keys(size, seeds());
    input.probes = shuffled(input.inserted);
    for (const Number key : input.inserted) input.sorted.emplace_back(key, key);
    std::ranges::sort(input.sorted);
  }
  return inputs;
}

template <class Map>
Timing time_method(std::size_t which, const std::vector<Input>& inputs) {
  const Method<Map> method = methods<Map>()[which];
  std::vector<Map> maps(inputs.size());
  for (std::size_t i = 0; method.starts_full && i < maps.size(); ++i) {
    for (const Number key : inputs[i].inserted) maps[i].try_emplace(key, key);
  }
  return time([&] {
    Number sum = 0;
    for (std::size_t i = 0; i < maps.size(); ++i) sum += method.work(maps[i], inputs[i]);
    return sum;
  });
}

template <class Map>
void sweep(std::size_t size, std::span<char*> chosen) {
  const int rounds = size < 1'000'000 ? 7 : 3;
  std::vector<std::vector<Input>> inputs(rounds);
  for (int round = 0; round < rounds; ++round) inputs[round] = make_inputs(size, round);

  std::printf("%-18s %10s %10s %9s\n", "method", "ns", "btree ns", "speed-up");
  for (std::size_t which = 0; which < methods<Map>().size(); ++which) {
    const Method<Map> method = methods<Map>()[which];
    if (!chosen.empty() && std::find(chosen.begin(), chosen.end(), method.name) == chosen.end())
      continue;
    const Comparison result = compare(
        rounds, [&](int round) { return time_method<Map>(which, inputs[round]); },
        [&](int round) {
          return time_method<absl::btree_map<Number, Number>>(which, inputs[round]);
        });
    const std::size_t operations = inputs[0].size() * size / method.keys_per_operation;
    std::printf("%-18s %10.1f %10.1f %9.2f\n", std::string(method.name).c_str(),
                result.ours_ns / static_cast<double>(operations),
                result.theirs_ns / static_cast<double>(operations), result.speedup);
  }
}

}  // namespace
}  // namespace skipbench::bench

int main(int argc, char** argv) {
  using namespace skipbench;
  using bench::Number;
  const std::string_view name = argc > 2 ? argv[1] : "";
  const std::size_t size = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 0;
  void (*sweep)(std::size_t, std::span<char*>) = nullptr;
  if (name == "blocked") sweep = bench::sweep<BlockedSkipList<Number, Number>>;
  if (name == "blocked-ranked") sweep = bench::sweep<RankedBlockedSkipList<Number, Number>>;
  if (name == "pugh") sweep = bench::sweep<SkipList<Number, Number>>;
  if (name == "redis") sweep = bench::sweep<RankedSkipList<Number, Number>>;
  if (sweep == nullptr || size < 10) {
    std::fputs(
        "usage: methods blocked|blocked-ranked|pugh|redis SIZE [METHOD...], with SIZE >= 10\n",
        stderr);
    return 2;
  }
  sweep(size, {argv + 3, argv + argc});
}
