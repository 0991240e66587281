// A text file as lines that can be looked at before they are read, and as the rows of a table.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/files/line_reader.h"
#include "workloads/keys/key_list.h"

namespace skipbench {

// A file's layout is judged from this many lines or rows.
inline constexpr std::size_t kHeadLength = 50;

class PeekedLines {
 public:
  explicit PeekedLines(LineReader& reader);

  // The first lines. They are still to come from next().
  const std::vector<std::string>& head() const { return head_; }
  std::optional<std::string_view> next();
  std::size_t line_number() const { return line_number_; }
  const InputFile& file() const { return reader_.file(); }

 private:
  LineReader& reader_;
  std::vector<std::string> head_;
  std::size_t line_number_ = 0;
};

struct TableRow {
  KeyList fields;        // Unquoted. A blank line has none.
  std::size_t line = 0;  // Where it begins.
};

class RowReader {
 public:
  // Throws InputError if the program was built without libcsv.
  RowReader(PeekedLines& lines, char separator);
  ~RowReader();

  // Replaces `row`, or returns false at the end. Throws InputError for a quote out of place.
  bool next(TableRow& row);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace skipbench
