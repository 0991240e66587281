#include "workloads/files/sample.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace skipbench {
namespace {

std::uint64_t text_order(std::string_view key, std::uint64_t seed) {
  std::uint64_t hash = derive_seed(seed, key.size());
  for (std::size_t at = 0; at < key.size(); at += sizeof(hash)) {
    std::uint64_t word = 0;
    std::memcpy(&word, key.data() + at, std::min(sizeof(word), key.size() - at));
    hash = scramble(hash + word);
  }
  return hash;
}

struct Row {
  std::uint64_t hash;
  std::size_t index;
};

// Hashes are evenly spread, so dealing the rows into buckets by their top bits leaves only short
// sorts, which stay in the cache.
std::vector<Row> rows_by_hash(const KeyList& keys, std::uint64_t seed) {
  constexpr int kBucketBits = 12;
  const auto hash_of = [&](std::size_t i) {
    return keys.is_text() ? text_order(keys.text(i), seed) : sample_order(keys.numbers[i], seed);
  };
  const auto bucket_of = [](std::uint64_t hash) { return hash >> (64 - kBucketBits); };
  std::vector<std::size_t> next((1 << kBucketBits) + 1);
  for (std::size_t i = 0; i < keys.size(); ++i) ++next[bucket_of(hash_of(i)) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Row> rows(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::uint64_t hash = hash_of(i);
    rows[next[bucket_of(hash)]++] = {hash, i};
  }
  const auto before = [&](const Row& a, const Row& b) {
    if (a.hash != b.hash) return a.hash < b.hash;
    return keys.is_text() && keys.text(a.index) < keys.text(b.index);
  };
  std::size_t begin = 0;
  for (const std::size_t end : next) {
    std::stable_sort(rows.begin() + begin, rows.begin() + end, before);
    begin = end;
  }
  return rows;
}

}  // namespace

KeySample sample_distinct(const KeyList& keys, std::size_t wanted, std::uint64_t seed,
                          const OnDuplicate& on_duplicate) {
  // Two strings may share a hash; two numbers cannot.
  const auto same_key = [&](const Row& a, const Row& b) {
    return a.hash == b.hash && (!keys.is_text() || keys.text(a.index) == keys.text(b.index));
  };
  const std::vector<Row> rows = rows_by_hash(keys, seed);
  KeySample sample{.rows = rows.size()};
  const Row* kept = nullptr;
  for (const Row& row : rows) {
    if (kept != nullptr && same_key(*kept, row)) {
      if (on_duplicate) on_duplicate(kept->index, row.index);
      continue;
    }
    kept = &row;
    if (sample.distinct++ < wanted) sample.keys.add_from(keys, row.index);
  }
  return sample;
}

}  // namespace skipbench
