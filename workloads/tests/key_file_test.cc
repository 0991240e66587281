#include "workloads/files/key_file.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <absl/strings/str_join.h>
#include <gtest/gtest.h>

#include "workloads/tests/scratch_file.h"

namespace skipbench {
namespace {

using Numbers = std::vector<std::uint64_t>;
using Strings = std::set<std::string>;

KeyFile read(std::string_view bytes, KeyFileOptions options = {}) {
  const ScratchFile file(bytes, options.path.empty() ? "keys.txt" : options.path);
  options.path = file.path();
  return read_key_file(options);
}

Numbers numbers(const KeyFile& file) {
  EXPECT_EQ(file.keys.type, KeyType::kFileU64);
  Numbers keys = file.keys.file->numbers;
  std::ranges::sort(keys);
  return keys;
}

Strings strings(const KeyFile& file) {
  EXPECT_EQ(file.keys.type, KeyType::kFileString);
  Strings keys;
  for (std::size_t i = 0; i < file.keys.file->text_ends.size(); ++i) {
    EXPECT_TRUE(keys.emplace(file.keys.file->text(i)).second);
  }
  return keys;
}

testing::AssertionResult says(const KeyFile& file, std::string_view words) {
  const std::string notes = absl::StrJoin(file.notes, "\n");
  return testing::AssertionResult(notes.find(words) != std::string::npos) << notes;
}

testing::AssertionResult refused(std::string_view bytes, std::string_view words,
                                 const KeyFileOptions& options = {}) {
  return refuses([&] { read(bytes, options); }, words);
}

// ---- Lists ----

TEST(KeyList, SaysWhatItReadAndLeftOut) {
  const KeyFile file = read("\xef\xbb\xbfsecret\r\n3\r\n\r\n 1 \r\n+3\r\n18446744073709551615");
  EXPECT_EQ(numbers(file), (Numbers{1, 3, ~std::uint64_t{0}}));
  for (const char* words : {"4 rows, 3 distinct keys, 1 duplicate dropped", "header on line 1",
                            "1 row with an empty key", "trimmed from 1 key", "unsigned 64-bit"}) {
    EXPECT_TRUE(says(file, words));
  }
  EXPECT_FALSE(says(file, "secret"));
}

TEST(KeyList, WordsAreWords) {
  const Strings words = {"nan", "inf", "infinity", "e", "O'Neil's", "Ångström", "0x1f", "42"};
  const KeyFile file = read(absl::StrJoin(words, "\n"));
  EXPECT_EQ(strings(file), words);
  EXPECT_TRUE(says(file, "including 1 number"));
  EXPECT_EQ(strings(read("inf\nnan\n")), (Strings{"inf", "nan"}));
  EXPECT_EQ(strings(read("10.0.0.1\n2024-01-31\n")), (Strings{"10.0.0.1", "2024-01-31"}));
}

TEST(KeyList, ForcedStringsKeepEveryByte) {
  EXPECT_EQ(numbers(read("007\n7\n")), Numbers{7});
  EXPECT_EQ(strings(read("007\n7\n7 \n1,2\n", {.force_strings = true})),
            (Strings{"007", "7", "7 ", "1,2"}));
}

// Each number is found by what leaving it out takes away.
TEST(KeyList, NumbersKeepTheirOrder) {
  for (const std::vector<std::string>& ascending : std::vector<std::vector<std::string>>{
           {"-9223372036854775808", "-10", "-9", "0", "9", "10", "9223372036854775807"},
           {"-1e300", "-2.5", "-2", "-1e-300", "0", ".5", "1.25", "9", "1E3",
            "9007199254740992"}}) {
    const Numbers all = numbers(read(absl::StrJoin(ascending, "\n")));
    ASSERT_EQ(all.size(), ascending.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      std::vector<std::string> others = ascending;
      others.erase(others.begin() + i);
      Numbers expected = all;
      expected.erase(expected.begin() + i);
      EXPECT_EQ(numbers(read(absl::StrJoin(others, "\n"))), expected) << ascending[i];
    }
  }
  EXPECT_EQ(read("1.5\n1.50\n15e-1\n0.0\n-0.0\n").distinct, 2);
  EXPECT_EQ(numbers(read("-0\n18446744073709551615\n")), (Numbers{0, ~std::uint64_t{0}}));
}

TEST(KeyList, RefusesWhatNoOneTypeHolds) {
  EXPECT_TRUE(
      refused("1\n18446744073709551616\n", "line 2: \"18446744073709551616\" does not fit"));
  EXPECT_TRUE(refused("1\n-9223372036854775809\n", "does not fit"));
  EXPECT_TRUE(refused("-1\n9223372036854775808\n", "and \"-1\" on line 1 do not both fit"));
  EXPECT_TRUE(refused("0.5\n9007199254740993\n", "too many digits"));
  EXPECT_TRUE(refused("0.1\n0.10000000000000000001\n", "too close"));
  EXPECT_TRUE(refused("0.5\n1e999\n", "outside the range"));
}

TEST(KeyList, NamesAStrayWord) {
  EXPECT_TRUE(refused("id\n1\n2\n\nN/A\n3\n", "keys.txt: line 5: \"N/A\" is not a number"));
  EXPECT_TRUE(refused("12x\n1\n2\n", "line 1: \"12x\""));
  EXPECT_TRUE(refused("1.5\n2\nnan\n", "line 3: \"nan\""));
}

TEST(KeyList, RefusesWhatItCannotUse) {
  EXPECT_TRUE(refused("", "no keys"));
  EXPECT_TRUE(refused("\n \n", "no keys"));
  EXPECT_TRUE(refused("1\n2\n2\n", "size 3 is above the file's 2", {.largest_size = 3}));
  EXPECT_TRUE(refused("1\n2\n3\n", "do not fit in memory", {.memory_bytes = 100}));
  EXPECT_TRUE(refused("id;name\n1;a\n", "table separated by semicolons"));
}

TEST(KeyList, TheOrderOfRowsDoesNotMatterButTheSeedDoes) {
  const auto order = [](const char* bytes, std::uint64_t seed) {
    return read(bytes, {.seed = seed}).keys.file->bytes;
  };
  EXPECT_EQ(order("a\nb\nc\nd\ne\nf", 1), order("f\nd\ne\nb\nc\na\nf", 1));
  EXPECT_NE(order("a\nb\nc\nd\ne\nf", 1), order("a\nb\nc\nd\ne\nf", 2));
}

// ---- Tables ----

#ifdef SKIPBENCH_HAVE_LIBCSV

TEST(KeyTable, EveryLayoutGivesTheSameKeys) {
  for (const char* table : {
           "name,id\na,1\nb,2\nc,3\n",
           "name\tid\r\n\t1\r\n5\" disk\t2\r\nc,d\t3\r\n",
           "name;ID\na,x;1\nb,y;2\n;\nc,z;3\n",
           "name | id\na | 1\nb | 2\nc | 3\n",
           "\"name\",\"id\"\n\"a,\"\"x\"\"\",\"1\"\n\"b\n\ny\",2\nc, \"3\" \n",
           "Report\n\nname,id\na,1\nb,2,\nc,3",
           "sep=;\nReport;\nname;id\na;1\nb;2\nc;3\nd;\n",
       }) {
    for (const char* column : {"id", "2"}) {
      const KeyFile file = read(table, {.column = column});
      EXPECT_EQ(numbers(file), (Numbers{1, 2, 3})) << table;
      EXPECT_TRUE(says(file, "header on line"));
    }
  }
  EXPECT_EQ(numbers(read("a,1\nb,2\n", {.column = "2"})), (Numbers{1, 2}));
  EXPECT_EQ(numbers(read("\"id\"\n\"1\"\n\"2\"\n")), (Numbers{1, 2}));
  EXPECT_EQ(numbers(read("\"id\"\n1\n2\n", {.path = "ids.CSV"})), (Numbers{1, 2}));
}

TEST(KeyTable, QuotedFieldsAreKeys) {
  const char* table = "name,id\n\"a, \"\"x\"\"\",1\n\"b\nc\",2\n";
  EXPECT_EQ(strings(read(table, {.column = "name"})), (Strings{"a, \"x\"", "b\nc"}));
  EXPECT_EQ(strings(read(table, {.column = "1"})), (Strings{"a, \"x\"", "b\nc"}));
  EXPECT_TRUE(says(read("a,b\nc,d\n", {.column = "1"}), "no header seen"));
}

TEST(KeyTable, TakesADecimalCommaOnlyWhereItIsCertain) {
  EXPECT_EQ(numbers(read("n;x\na;1,5\nb;-2\n", {.column = "x"})), numbers(read("1.5\n-2\n")));
  EXPECT_TRUE(refused("n;x\na;1,500\nb;2\n", "line 2: \"1,500\" has a comma", {.column = "x"}));
  EXPECT_TRUE(refused("n;x\na;1.200,5\nb;2\n", "thousands separators", {.column = "x"}));
}

TEST(KeyTable, NamesTheLineOfAFault) {
  const KeyFileOptions id = {.column = "id"};
  EXPECT_TRUE(refused("n,id\n\"a\nb\",1\nc,2\nd,x\n", "line 5: \"x\" is not a number", id));
  EXPECT_TRUE(refused("n,id\na,1\n\"b,2\nc,3\n", "line 3: a quote is not closed", id));
  EXPECT_TRUE(refused("n,id\na,1\n\"b\" c,2\n\"d\",3\n", "line 3: a quote is out of place", id));
  EXPECT_TRUE(refused("n,id\na,1\nb,5,2\nc,3\n", "line 3: this row has 3 fields", id));
  EXPECT_TRUE(refused("n,id\na,1\nb\nc,3\n", "line 3: this row has 1 field", id));
  EXPECT_TRUE(refused("n,key\na,1\n", "this row has \"n\", \"key\"", id));
  EXPECT_TRUE(refused("id,id\n1,2\n", "columns 1 and 2 are both named", id));
  EXPECT_TRUE(refused("n,id\na,1\n", "no column 3", {.column = "3"}));
  EXPECT_TRUE(refused("n,id\na,1\n", "no column 0", {.column = "0"}));
}

#else

TEST(KeyTable, SaysThatItNeedsLibcsv) {
  EXPECT_TRUE(refused("n,id\na,1\n", "libcsv", {.column = "id"}));
}

#endif

// ---- SOSD ----

template <class Key>
std::string sosd(const std::vector<Key>& keys, std::optional<std::uint64_t> claimed = {}) {
  const std::uint64_t count = claimed.value_or(keys.size());
  return std::string(reinterpret_cast<const char*>(&count), sizeof(count)) +
         std::string(reinterpret_cast<const char*>(keys.data()), keys.size() * sizeof(Key));
}

TEST(Sosd, ReadsBothWidthsUnderAnyName) {
  const Numbers extremes = {0, 0, 5, 5, ~std::uint64_t{0}};
  const KeyFile file = read(sosd(extremes), {.path = "keys_uint64"});
  EXPECT_EQ(numbers(file), (Numbers{0, 5, ~std::uint64_t{0}}));
  EXPECT_TRUE(says(file, "5 rows, 3 distinct keys, 2 duplicates dropped"));
  for (const char* name : {"keys_uint32", "renamed.bin"}) {
    EXPECT_EQ(numbers(read(sosd<std::uint32_t>({1, ~0U}), {.path = name})), (Numbers{1, ~0U}));
  }
}

TEST(Sosd, RefusesBadFiles) {
  const KeyFileOptions named = {.path = "keys_uint64"};
  const Numbers keys = {1, 2};
  EXPECT_TRUE(refused(sosd(keys, 3), "claims 3 keys of 64 bits, but the file holds 2", named));
  EXPECT_TRUE(refused(sosd(keys, (std::uint64_t{1} << 61) + 2), "claims", named));
  EXPECT_TRUE(refused(sosd(keys, 1), "claims 1", named));
  EXPECT_TRUE(refused(sosd(Numbers{2, 1}), "key number 2 is below", named));
  EXPECT_TRUE(refused(sosd(Numbers{}), "no keys", named));
  EXPECT_TRUE(refused("abc", "8-byte count", named));
  EXPECT_TRUE(refused("\x28\xb5\x2f\xfd compressed", "unzstd", named));
  EXPECT_TRUE(refused(sosd(keys), "would not fit in memory", {.memory_bytes = 100}));
  EXPECT_TRUE(refused(sosd(keys), "size 3 is above", {.largest_size = 3}));
}

TEST(Sosd, ASampleSpansTheFileAndIgnoresTheOtherSizes) {
  constexpr std::size_t kCount = 2'500'000;
  std::vector<std::uint32_t> keys(kCount);
  std::iota(keys.begin(), keys.end(), 0);
  const std::string bytes = sosd(keys);
  const KeyFile small = read(bytes, {.largest_size = 1000});
  EXPECT_EQ(small.distinct, kCount);
  EXPECT_EQ(small.keys.file->size(), KeySource::pool_for(1000));

  const Numbers drawn = small.keys.draw(1000, 7).numbers;
  EXPECT_EQ(drawn, read(bytes).keys.draw(1000, 7).numbers);
  std::vector<int> tenths(10);
  for (const std::uint64_t key : drawn) ++tenths.at(10 * key / kCount);
  for (const int count : tenths) EXPECT_NEAR(count, 100, 40);
}

}  // namespace
}  // namespace skipbench
