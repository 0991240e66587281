// YCSB's keys and distributions. Records are numbered from 0 in the order of their insertion.
#pragma once

#include <cstdint>
#include <string>

#include "workloads/random.h"
#include "workloads/ycsb/settings.h"

namespace skipbench {

// The magnitude of the signed 64-bit FNV-1a hash of the number's little-endian bytes.
std::uint64_t ycsb_hash(std::uint64_t number);

// The number in a record's key, and the key itself: "user6284781860667377211" for record 0.
std::uint64_t ycsb_key_number(const YcsbSettings& settings, std::uint64_t record);
std::string ycsb_key(const YcsbSettings& settings, std::uint64_t record);

std::uint32_t ycsb_scan_length(const YcsbSettings& settings, Random& random);

// Chooses the record that each request is about, in a run of `operations` on `loaded` records.
class RecordChooser {
 public:
  // Requires: loaded >= 1, and `settings` outlives this.
  RecordChooser(const YcsbSettings& settings, std::uint64_t loaded, std::uint64_t operations);

  // One of the `records` that have been loaded or inserted so far.
  std::uint64_t operator()(std::uint64_t records, Random& random);

 private:
  std::uint64_t scrambled_zipfian(std::uint64_t records, Random& random) const;
  std::uint64_t hotspot(Random& random) const;
  std::uint64_t exponential_age(std::uint64_t records, Random& random) const;

  const YcsbSettings& settings_;
  std::uint64_t loaded_;
  std::uint64_t key_space_;  // The loaded records, and twice the inserts that are expected.
  Zipf popularity_;
  std::uint64_t next_in_sequence_ = 0;
};

}  // namespace skipbench
