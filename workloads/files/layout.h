// Recognises a text file's layout from its first lines and rows.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "workloads/files/rows.h"

namespace skipbench {

// The one of `candidates` that splits most of the lines into the same number of fields, if any
// does. Of two that do equally well, the earlier.
std::optional<char> find_separator(std::span<const std::string> lines, std::string_view candidates);

// Whether every line that is not blank is in double quotes, as in a CSV file of one column.
bool all_quoted(std::span<const std::string> lines);

// Whether a list's first line names the numbers below it.
bool list_has_header(std::span<const std::string> lines);

struct TableLayout {
  std::size_t column = 0;      // From 0.
  std::size_t title_rows = 0;  // Above the header, or above the data if there is none.
  bool has_header = false;
};

// `column` is a name or a number from 1, and `rows` are the first that are not empty. Throws
// InputError if there is no such column.
TableLayout find_layout(std::span<const TableRow> rows, const std::string& column,
                        const InputFile& file);

// How many of a row's fields are not blank.
std::size_t filled_fields(const TableRow& row);

}  // namespace skipbench
