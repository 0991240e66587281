#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/checksum.h"

namespace skipbench {

struct SetAnswer {
  enum Kind : std::uint8_t { kInteger, kScore, kEntry, kAbsent, kNotANumber };

  Kind kind;
  std::uint64_t integer = 0;
  double score = 0;
  std::string member{};
};

// Takes the answers to a stream of SetOps. It sums them and, if given a transcript, also keeps
// them, so the code that is timed is the code that is checked against Redis.
class SetAnswers {
 public:
  explicit SetAnswers(std::vector<SetAnswer>* transcript = nullptr) : transcript_(transcript) {}

  void integer(std::uint64_t value) { record(SetAnswer::kInteger, value); }
  void score(double value) { record(SetAnswer::kScore, std::bit_cast<std::uint64_t>(value)); }
  void absent() { record(SetAnswer::kAbsent, Checksum::kAbsent); }
  void not_a_number() { record(SetAnswer::kNotANumber, Checksum::kAbsent - 1); }
  void entry(std::string_view member, double score) {
    checksum_.add(fold(member));
    record(SetAnswer::kEntry, std::bit_cast<std::uint64_t>(score), member);
  }

  std::uint64_t checksum() const { return checksum_.value(); }

 private:
  // Every byte counts, because scores tie and then only the member identifies an entry.
  static std::uint64_t fold(std::string_view member) {
    std::uint64_t sum = member.size();
    for (std::uint64_t word = 0; member.size() >= sizeof word; member.remove_prefix(sizeof word)) {
      std::memcpy(&word, member.data(), sizeof word);
      sum = 3 * sum + word;
    }
    for (const char byte : member) sum = 257 * sum + static_cast<unsigned char>(byte);
    return sum;
  }

  void record(SetAnswer::Kind kind, std::uint64_t bits, std::string_view member = {}) {
    // A round score's low bits are all zero, and sums carry upwards only.
    checksum_.add(bits + (bits >> 32));
    if (transcript_ != nullptr) [[unlikely]] {
      keep(kind, bits, member);
    }
  }
  [[gnu::noinline]] void keep(SetAnswer::Kind kind, std::uint64_t bits, std::string_view member) {
    transcript_->push_back({kind, bits, std::bit_cast<double>(bits), std::string(member)});
  }

  Checksum checksum_;
  std::vector<SetAnswer>* transcript_;
};

}  // namespace skipbench
