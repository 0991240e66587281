#include "workloads/files/line_reader.h"

#include <gtest/gtest.h>

#include "workloads/random.h"
#include "workloads/tests/scratch_file.h"

namespace skipbench {
namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;

Lines lines_of(std::string_view bytes, std::size_t longest = LineReader::kLongestLine) {
  const ScratchFile file(bytes);
  LineReader reader(file.path(), longest);
  Lines lines;
  while (const auto line = reader.next()) {
    lines.emplace_back(*line);
    EXPECT_EQ(reader.line_number(), lines.size());
  }
  return lines;
}

TEST(LineReader, TakesEveryLineEndingAndAByteOrderMark) {
  EXPECT_EQ(lines_of(""), Lines{});
  EXPECT_EQ(lines_of("\xef\xbb\xbfx\r\n\r\ny\rz\n\nw"), (Lines{"x", "", "y", "z", "", "w"}));
}

TEST(LineReader, LinesSurviveBlockBoundaries) {
  Random random(1);
  Lines lines;
  std::string bytes;
  for (int i = 0; i < 200'000; ++i) {
    lines.emplace_back(random.below(i % 50'000 == 1 ? 300'000 : 4), 'a' + i % 26);
    bytes += lines.back() + "\r\n";
  }
  EXPECT_TRUE(lines_of(bytes) == lines);
}

TEST(LineReader, SaysWhetherTheLastLineWasCutOff) {
  const ScratchFile file("whole\nhal");
  LineReader reader(file.path());
  EXPECT_EQ(reader.next(), "whole");
  EXPECT_FALSE(reader.cut_off());
  EXPECT_EQ(reader.next(), "hal");
  EXPECT_TRUE(reader.cut_off());
  EXPECT_EQ(reader.next(), std::nullopt);
}

TEST(LineReader, RefusesALongLine) {
  EXPECT_EQ(lines_of("abc\n", 3), Lines{"abc"});
  EXPECT_TRUE(refuses([] { lines_of("abc\nabcd\n", 3); }, "line 2: longer than the limit of 3"));
}

TEST(LineReader, NamesWhatItCannotRead) {
  for (const auto& format : {std::pair{"\x1f\x8b\x08"s, "gunzip"},
                             {"\x28\xb5\x2f\xfd", "unzstd"},
                             {"BZh91AY&SY", "bunzip2"},
                             {"PK\x03\x04", "spreadsheet"},
                             {"\xff\xfex\0"s, "iconv"},
                             {"x\0\n\0"s, "UTF-16"}}) {
    EXPECT_TRUE(refuses([&] { lines_of(format.first); }, format.second));
  }
  EXPECT_EQ(lines_of("BZh\nPK"), (Lines{"BZh", "PK"}));
  EXPECT_TRUE(refuses([] { LineReader("no-such-file").next(); }, "no-such-file: No such file"));
  EXPECT_TRUE(refuses([] { LineReader(testing::TempDir()).next(); }, "Is a directory"));
}

}  // namespace
}  // namespace skipbench
