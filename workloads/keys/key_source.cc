#include "workloads/keys/key_source.h"

#include <string>
#include <vector>

#include <absl/strings/str_cat.h>

#include "workloads/random.h"

namespace skipbench {
namespace {

constexpr std::string_view kLongPrefix = "tenants/eu-west/buckets/photos/objects/";
constexpr std::size_t kDigits = 13;  // Short enough for std::string to hold without allocating.

// Base 32, in the numbers' own order.
void append_digits(std::uint64_t number, std::string& text) {
  constexpr std::string_view kAlphabet = "0123456789abcdefghjkmnpqrstvwxyz";
  std::array<char, kDigits> digits{};
  for (std::size_t i = kDigits; i-- > 0; number >>= 5) digits[i] = kAlphabet[number & 31];
  text.append(digits.data(), kDigits);
}

// The distance from one key of a pattern to the next.
std::uint64_t gap(KeyPattern pattern, Random& random) {
  switch (pattern) {
    case KeyPattern::kClustered:  // Runs of about 100 consecutive ids, far apart.
      return random.below(100) == 0 ? 1 + random.below(std::uint64_t{1} << 32) : 1;
    case KeyPattern::kTimestamps:  // Nanoseconds: bursts about 50 µs apart, and pauses.
      return 1 + random.below(random.below(20) == 0 ? 20'000'000 : 100'000);
    default:
      return 1;
  }
}

std::vector<std::uint64_t> ascending(KeyPattern pattern, std::size_t count, Random& random) {
  constexpr std::uint64_t kYear2025 = 1'735'689'600'000'000'000;
  std::uint64_t key = pattern == KeyPattern::kTimestamps ? kYear2025 : 0;
  std::vector<std::uint64_t> keys(count);
  for (std::uint64_t& slot : keys) slot = key += gap(pattern, random);
  return keys;
}

}  // namespace

void KeySource::spell(std::uint64_t number, KeyList& keys) const {
  if (type == KeyType::kU64) return keys.add(number);
  if (type == KeyType::kYcsb) return keys.add(absl::StrCat("user", number));
  if (type == KeyType::kLongString) keys.bytes += kLongPrefix;
  append_digits(number, keys.bytes);
  keys.text_ends.push_back(keys.bytes.size());
}

std::size_t KeySource::mean_key_bytes() const {
  if (!is_text()) return sizeof(std::uint64_t);
  if (file) return file->bytes.size() / file->size();
  return draw(1, 0).bytes.size();
}

KeyList KeySource::draw(std::size_t count, std::uint64_t seed) const {
  Random random(seed);
  KeyList keys;
  if (file) {
    const std::size_t pool = std::min(pool_for(count), file->size());
    for (const std::size_t index : random.sample(count, pool)) keys.add_from(*file, index);
  } else if (pattern == KeyPattern::kUniform) {
    for (std::size_t i = 0; i < count; ++i) spell(random.bits(), keys);
  } else {
    const std::vector<std::uint64_t> numbers = ascending(pattern, count, random);
    for (const std::size_t index : random.permutation(count)) spell(numbers[index], keys);
  }
  return keys;
}

}  // namespace skipbench
