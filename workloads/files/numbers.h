// Decides whether a column holds numbers, and maps them to unsigned integers in the same order.
#pragma once

#include <optional>
#include <string_view>

#include "workloads/files/column.h"
#include "workloads/files/sample.h"

namespace skipbench {

// Digits with perhaps a sign, a point, an exponent or commas. "nan", "inf" and "0x1f" are words.
bool looks_like_number(std::string_view text);

struct NumericKeys {
  KeyList keys;                   // One for each cell.
  OnDuplicate check_duplicate{};  // Throws if two cells with one key are different numbers.
};

// Nothing if most cells are words. Throws InputError, naming the line, for a word among numbers or
// for numbers that no one 64-bit type holds. The result refers to `column` and `file`.
std::optional<NumericKeys> read_numbers(const KeyColumn& column, const InputFile& file,
                                        Notes& notes);

}  // namespace skipbench
