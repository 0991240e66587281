#include "workloads/files/rows.h"

#ifdef SKIPBENCH_HAVE_LIBCSV
#include <csv.h>
#endif

namespace skipbench {

PeekedLines::PeekedLines(LineReader& reader) : reader_(reader) {
  while (head_.size() < kHeadLength) {
    const std::optional<std::string_view> line = reader.next();
    if (!line) break;
    head_.emplace_back(*line);
  }
}

std::optional<std::string_view> PeekedLines::next() {
  if (line_number_++ < head_.size()) return head_[line_number_ - 1];
  if (head_.size() < kHeadLength) return std::nullopt;
  return reader_.next();
}

#ifdef SKIPBENCH_HAVE_LIBCSV

struct RowReader::Parser {
  PeekedLines& lines;
  char separator;
  csv_parser csv{};
  TableRow* row = nullptr;
  bool row_ended = false;

  bool feed(std::string_view bytes) {
    const auto on_field = [](void* field, std::size_t size, void* self) {
      static_cast<Parser*>(self)->row->fields.add({static_cast<const char*>(field), size});
    };
    const auto on_row = [](int /*ending*/, void* self) {
      static_cast<Parser*>(self)->row_ended = true;
    };
    return csv_parse(&csv, bytes.data(), bytes.size(), on_field, on_row, this) == bytes.size();
  }

  bool has_quoted_field(std::string_view line) const {
    for (std::size_t at = line.find('"'); at != line.npos; at = line.find('"', at + 1)) {
      const std::size_t last = line.substr(0, at).find_last_not_of(separator == '\t' ? " " : " \t");
      if (last == line.npos || line[last] == separator) return true;
    }
    return false;
  }
};

RowReader::RowReader(PeekedLines& lines, char separator)
    : parser_(std::make_unique<Parser>(Parser{lines, separator})) {
  csv_init(&parser_->csv, 0);
  csv_set_delim(&parser_->csv, separator);
  csv_set_blk_size(&parser_->csv, LineReader::kLongestLine);
}

RowReader::~RowReader() { csv_free(&parser_->csv); }

bool RowReader::next(TableRow& row) {
  Parser& parser = *parser_;
  std::optional<std::string_view> line = parser.lines.next();
  if (!line) return false;
  row.fields.bytes.clear();
  row.fields.text_ends.clear();
  row.line = parser.lines.line_number();
  parser.row = &row;
  parser.row_ended = false;
  // A lenient parser lets a misplaced quote swallow the rows after it. But where no field is
  // quoted, a quote is only text, as in an inch mark or the JSON in a TSV file.
  csv_set_opts(&parser.csv, CSV_REPALL_NL | (parser.has_quoted_field(*line) ? CSV_STRICT : 0));
  for (std::size_t bytes = 0; line; line = parser.lines.next()) {
    bytes += line->size();
    if (bytes++ > LineReader::kLongestLine) break;
    if (!parser.feed(*line) || !parser.feed("\n")) {
      throw parser.lines.file().error(
          row.line, "a quote is out of place; quote the whole field, and double the quotes in it");
    }
    if (parser.row_ended) return true;
  }
  throw parser.lines.file().error(row.line, "a quote is not closed within 1 MiB, or at all");
}

#else

struct RowReader::Parser {};

RowReader::RowReader(PeekedLines& lines, char /*separator*/) {
  throw lines.file().error(
      "reading a table needs libcsv, which this build lacks; install it and build again, or save "
      "the column as a plain list in a .txt file");
}

RowReader::~RowReader() = default;

bool RowReader::next(TableRow& /*row*/) { return false; }

#endif

}  // namespace skipbench
