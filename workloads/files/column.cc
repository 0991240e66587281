#include "workloads/files/column.h"

#include <utility>

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include "workloads/files/layout.h"
#include "workloads/files/rows.h"

namespace skipbench {
namespace {

// Gathers the cells, and counts what it leaves out or changes.
class Collector {
 public:
  Collector(const KeyFileOptions& options, const InputFile& file)
      : options_(options), file_(file) {}

  void add(std::string_view cell, std::size_t line) {
    const std::string_view bare = trimmed(cell);
    if (bare.empty()) return skip_empty();
    if (!options_.force_strings && bare.size() < cell.size()) {
      ++trimmed_;
      cell = bare;
    }
    column_.cells.add(cell);
    column_.lines.push_back(line);
    // At the peak of loading, the text is held twice, with about this much beside each row.
    constexpr std::size_t kBytesPerRow = 64;
    if (2 * column_.cells.bytes.size() + kBytesPerRow * column_.lines.size() >
        options_.memory_bytes) {
      throw file_.error(line, "the keys do not fit in memory; take some with `shuf -n 1000000`");
    }
  }
  void skip_empty() { ++empty_; }

  KeyColumn finish(Notes& notes) {
    if (empty_ > 0) notes.push_back(counted(empty_, "row") + " with an empty key skipped");
    if (trimmed_ > 0) {
      notes.push_back("spaces trimmed from " + counted(trimmed_, "key") +
                      "; --force-strings keeps them");
    }
    return std::move(column_);
  }

 private:
  const KeyFileOptions& options_;
  const InputFile& file_;
  KeyColumn column_;
  std::size_t empty_ = 0;
  std::size_t trimmed_ = 0;
};

std::string header_note(std::size_t line) {
  return absl::StrCat("header on line ", line, " skipped");
}

std::string separator_name(char separator) {
  if (separator == '\t') return "tabs";
  return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "bars";
}

void read_list(PeekedLines& lines, bool has_header, Collector& collector, Notes& notes) {
  while (const std::optional<std::string_view> line = lines.next()) {
    if (has_header && !trimmed(*line).empty()) {
      notes.push_back(header_note(lines.line_number()));
      has_header = false;
    } else {
      collector.add(*line, lines.line_number());
    }
  }
}

// A row of another width has lost or gained a separator, and its key may be in the wrong place.
// Empty fields at its end, which programs add and drop freely, do not count.
void check_width(const TableRow& row, const TableRow& first, std::size_t column,
                 const InputFile& file) {
  std::size_t width = row.fields.size();
  while (width > first.fields.size() && trimmed(row.fields.text(width - 1)).empty()) --width;
  if (width <= column || width > first.fields.size()) {
    throw file.error(row.line, absl::StrCat("this row has ", counted(width, "field"), ", but line ",
                                            first.line, " has ", first.fields.size()));
  }
}

void read_table(PeekedLines& lines, char separator, const std::string& column, Collector& collector,
                Notes& notes) {
  RowReader rows(lines, separator);
  TableRow row;
  const auto next_filled_row = [&] {
    while (rows.next(row)) {
      if (filled_fields(row) > 0) return true;
      collector.skip_empty();
    }
    return false;
  };
  std::vector<TableRow> head;
  while (head.size() < kHeadLength && next_filled_row()) head.push_back(row);
  if (head.empty()) return;

  const TableLayout layout = find_layout(head, column, lines.file());
  const TableRow& first = head[layout.title_rows];
  notes.push_back(absl::StrCat("column ", layout.column + 1, " of ", first.fields.size()));
  if (first.fields.size() > 1) notes.back() += ", separated by " + separator_name(separator);
  if (layout.title_rows > 0) notes.push_back(counted(layout.title_rows, "title row") + " skipped");
  notes.push_back(layout.has_header
                      ? header_note(first.line)
                      : absl::StrCat("no header seen, so line ", first.line,
                                     " is a key; if it is a header, give --column its name"));
  const auto add = [&](const TableRow& data) {
    check_width(data, first, layout.column, lines.file());
    collector.add(data.fields.text(layout.column), data.line);
  };
  for (const TableRow& data : std::span(head).subspan(layout.title_rows + layout.has_header))
    add(data);
  while (next_filled_row()) add(row);
}

}  // namespace

KeyColumn read_column(LineReader& reader, const KeyFileOptions& options, Notes& notes) {
  PeekedLines lines(reader);
  Collector collector(options, reader.file());
  // Commas come last because they are also common inside fields. Bars often join the parts of one
  // key, so they do not make a list a table.
  const std::optional<char> separator =
      find_separator(lines.head(), options.column ? "\t;|," : "\t;,");
  if (options.column) {
    read_table(lines, separator.value_or(','), *options.column, collector, notes);
  } else if (options.force_strings) {
    read_list(lines, /*has_header=*/false, collector, notes);
  } else if (separator) {
    throw reader.file().error("this looks like a table separated by " + separator_name(*separator) +
                              "; choose the keys with --column NAME or --column NUMBER, or take "
                              "whole lines with --force-strings");
  } else if (absl::EndsWithIgnoreCase(options.path, ".csv") || all_quoted(lines.head())) {
    read_table(lines, ',', "1", collector, notes);
  } else {
    read_list(lines, list_has_header(lines.head()), collector, notes);
  }
  return collector.finish(notes);
}

}  // namespace skipbench
