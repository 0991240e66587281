#include "workloads/files/layout.h"

#include <algorithm>
#include <map>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include "workloads/files/notes.h"
#include "workloads/files/numbers.h"

namespace skipbench {
namespace {

std::vector<std::string_view> not_blank(std::span<const std::string> lines) {
  std::vector<std::string_view> kept;
  for (const std::string& line : lines) {
    if (!trimmed(line).empty()) kept.push_back(line);
  }
  return kept;
}

// Counts numbers, to find the commonest.
class Tally {
 public:
  void add(std::size_t value) {
    const std::size_t votes = ++votes_[value];
    if (std::pair(votes, value) > std::pair(most_votes_, winner_)) {
      most_votes_ = votes;
      winner_ = value;
    }
  }
  std::size_t winner() const { return winner_; }  // Of a tie, the larger.
  std::size_t most_votes() const { return most_votes_; }

 private:
  std::map<std::size_t, std::size_t> votes_;
  std::size_t winner_ = 0;
  std::size_t most_votes_ = 0;
};

// The separators in each row, not counting those in quotes. A quoted field may span lines.
std::vector<std::size_t> separators_per_row(std::span<const std::string> lines, char separator) {
  std::vector<std::size_t> counts;
  bool quoted = false;
  for (const std::string_view line : not_blank(lines)) {
    if (!quoted) counts.push_back(0);
    char before = separator;
    for (const char byte : line) {
      if (byte == '"' && (quoted || before == separator || before == '"')) quoted = !quoted;
      if (byte == separator && !quoted) ++counts.back();
      if (byte != ' ') before = byte;
    }
  }
  return counts;
}

// Whether the first cell is a name and most of the others are numbers. "12x" is a slip, not a name.
bool heads_numbers(std::span<const std::string_view> cells) {
  if (cells.empty() || cells[0].empty()) return false;
  if (absl::ascii_isdigit(cells[0][0]) || looks_like_number(cells[0])) return false;
  const auto below = cells.subspan(1);
  return 2 * std::ranges::count_if(below, looks_like_number) >
         std::ssize(below) - std::ranges::count(below, "");
}

std::string_view field(const TableRow& row, std::size_t column) {
  return column < row.fields.size() ? trimmed(row.fields.text(column)) : "";
}

// Where every column is text, nothing tells a header from data.
bool begins_with_header(std::span<const TableRow> rows, std::size_t key_column) {
  if (rows.empty() || looks_like_number(field(rows[0], key_column))) return false;
  for (std::size_t column = 0; column < rows[0].fields.size(); ++column) {
    std::vector<std::string_view> cells;
    for (const TableRow& row : rows) cells.push_back(field(row, column));
    if (heads_numbers(cells)) return true;
  }
  return false;
}

std::size_t usual_width(std::span<const TableRow> rows) {
  Tally widths;
  for (const TableRow& row : rows) widths.add(row.fields.size());
  return widths.winner();
}

// A title is a lone word. A spreadsheet pads it to the table's width, and then it could be data
// unless a header follows.
std::size_t count_title_rows(std::span<const TableRow> rows, std::size_t key_column) {
  const std::size_t width = usual_width(rows);
  const auto is_title = [&](const TableRow& row) {
    return width > 1 && filled_fields(row) == 1 && !looks_like_number(field(row, key_column));
  };
  const std::size_t lone = std::ranges::find_if_not(rows, is_title) - rows.begin();
  if (begins_with_header(rows.subspan(lone), key_column)) return lone;
  const auto is_padded = [&](const TableRow& row) { return row.fields.size() >= width; };
  return std::ranges::find_if(rows.first(lone), is_padded) - rows.begin();
}

TableLayout by_number(std::span<const TableRow> rows, std::size_t number, const InputFile& file) {
  const std::size_t width = usual_width(rows);
  if (number < 1 || number > width) {
    throw file.error(absl::StrCat("there is no column ", number, "; the table has ",
                                  counted(width, "column"), ", numbered from 1"));
  }
  const std::size_t column = number - 1;
  const std::size_t titles = count_title_rows(rows, column);
  return {column, titles, begins_with_header(rows.subspan(titles), column)};
}

// Letter case decides only between columns that differ in nothing else.
std::vector<std::size_t> columns_named(const TableRow& row, const std::string& name) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> any_case;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    const std::string heading(field(row, column));
    if (heading == name) exact.push_back(column);
    if (absl::EqualsIgnoreCase(heading, name)) any_case.push_back(column);
  }
  return exact.empty() ? any_case : exact;
}

std::string list_fields(const TableRow& row) {
  constexpr std::size_t kMostListed = 30;
  std::string list;
  for (std::size_t column = 0; column < std::min(row.fields.size(), kMostListed); ++column) {
    absl::StrAppend(&list, column == 0 ? "" : ", ", excerpt(field(row, column)));
  }
  return row.fields.size() > kMostListed ? list + ", ..." : list;
}

}  // namespace

std::optional<char> find_separator(std::span<const std::string> lines,
                                   std::string_view candidates) {
  std::optional<char> best;
  double best_share = 0;
  for (const char separator : candidates) {
    const std::vector<std::size_t> counts = separators_per_row(lines, separator);
    Tally tally;
    for (const std::size_t count : counts) tally.add(count);
    if (tally.winner() == 0) continue;
    const double share = static_cast<double>(tally.most_votes()) / counts.size();
    if (share > best_share) {
      best = separator;
      best_share = share;
    }
  }
  return best;
}

bool all_quoted(std::span<const std::string> lines) {
  const std::vector<std::string_view> kept = not_blank(lines);
  return !kept.empty() && std::ranges::all_of(kept, [](std::string_view line) {
    line = trimmed(line);
    return line.size() > 1 && line.starts_with('"') && line.ends_with('"');
  });
}

bool list_has_header(std::span<const std::string> lines) {
  std::vector<std::string_view> cells = not_blank(lines);
  std::ranges::transform(cells, cells.begin(), trimmed);
  return heads_numbers(cells);
}

TableLayout find_layout(std::span<const TableRow> rows, const std::string& column,
                        const InputFile& file) {
  if (std::size_t number = 0; absl::SimpleAtoi(column, &number)) {
    return by_number(rows, number, file);
  }
  // A title may be the column's name too, but the header has more beside it.
  const std::string name(trimmed(column));
  const auto header = std::ranges::max_element(rows, {}, [&](const TableRow& row) {
    return columns_named(row, name).empty() ? 0 : std::min<std::size_t>(filled_fields(row), 2);
  });
  const std::vector<std::size_t> found = columns_named(*header, name);
  if (found.empty()) {
    const TableRow& top = rows[std::min(count_title_rows(rows, 0), rows.size() - 1)];
    throw file.error(top.line,
                     "no column is named " + excerpt(name) + "; this row has " + list_fields(top));
  }
  if (found.size() > 1) {
    throw file.error(header->line,
                     absl::StrCat("columns ", found[0] + 1, " and ", found[1] + 1,
                                  " are both named ", excerpt(name), "; give --column a number"));
  }
  return {found[0], static_cast<std::size_t>(header - rows.begin()), /*has_header=*/true};
}

std::size_t filled_fields(const TableRow& row) {
  std::size_t count = 0;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    count += !field(row, column).empty();
  }
  return count;
}

}  // namespace skipbench
