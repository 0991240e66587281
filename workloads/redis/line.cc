#include "workloads/redis/line.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include "workloads/files/input_file.h"

namespace skipbench::redis {
namespace {

// An escape's letter, and at the same place the byte that it stands for.
constexpr std::string_view kEscapeLetters = "nrtab\"\\";
constexpr std::string_view kEscapedBytes = "\n\r\t\a\b\"\\";

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool consume_digits(std::string_view& text) {
  const auto count = std::ranges::find_if_not(text, absl::ascii_isdigit) - text.begin();
  text.remove_prefix(count);
  return count > 0;
}

// Drops "127.0.0.1:6379[3]> ", "redis> " or "redis 127.0.0.1:6379> ".
std::string_view without_prompt(std::string_view text) {
  std::string_view rest = text;
  consume(rest, "redis ");
  const std::string_view first = rest.substr(0, rest.find(' '));
  return first.ends_with('>') ? trimmed(rest.substr(first.size())) : text;
}

// Consumes "seconds.micros [database client]". An IPv6 client has brackets of its own, so the end
// is the bracket before the first word.
bool consume_monitor_header(std::string_view& text, std::uint32_t& database) {
  if (!(consume_digits(text) && consume(text, ".") && consume_digits(text) &&
        consume(text, " ["))) {
    return false;
  }
  const auto number = std::from_chars(text.data(), text.data() + text.size(), database);
  const std::size_t end = text.find("] \"");
  if (number.ec != std::errc() || end == std::string_view::npos || *number.ptr != ' ') return false;
  text.remove_prefix(end + 1);
  return true;
}

// Requires: `text` follows a backslash in double quotes, and is not empty.
char consume_escape(std::string_view& text) {
  const char letter = text.front();
  text.remove_prefix(1);
  if (letter == 'x' && text.size() >= 2 && absl::ascii_isxdigit(text[0]) &&
      absl::ascii_isxdigit(text[1])) {
    unsigned char byte = 0;
    std::from_chars(&text[0], &text[0] + 2, byte, 16);
    text.remove_prefix(2);
    return static_cast<char>(byte);
  }
  const std::size_t known = kEscapeLetters.find(letter);
  return known == std::string_view::npos ? letter : kEscapedBytes[known];
}

// Consumes up to and including the closing `quote`, and writes what it holds. False if it is
// missing.
bool consume_quoted(std::string_view& text, char quote, char*& out) {
  while (!text.empty()) {
    char byte = text.front();
    text.remove_prefix(1);
    if (byte == quote) return true;
    if (byte == '\\' && !text.empty()) {
      if (quote == '"') {
        byte = consume_escape(text);
      } else if (consume(text, "'")) {
        byte = '\'';
      }
    }
    *out++ = byte;
  }
  return false;
}

}  // namespace

Line LineSplitter::split(std::string_view text) {
  text = without_prompt(trimmed(text));
  Line line;
  if (text.empty() || text == "OK" || text.starts_with('#') || text.starts_with("--")) return line;
  line.monitored = absl::ascii_isdigit(text.front());
  if (line.monitored && !consume_monitor_header(text, line.database)) {
    line.fault = "expected a command, or MONITOR's `seconds.micros [db client] \"command\"`";
  } else {
    line.fault = split_words(text);
  }
  if (!line.fault) line.words = words_;
  return line;
}

std::optional<std::string_view> LineSplitter::split_words(std::string_view text) {
  // No word is longer than its spelling, so the buffer never moves under the words.
  if (bytes_.size() < text.size()) bytes_.resize(text.size());
  char* out = bytes_.data();
  words_.clear();
  const auto in_word = [&] { return !text.empty() && !absl::ascii_isspace(text.front()); };
  while (!text.empty()) {
    if (!in_word()) {
      text.remove_prefix(1);
      continue;
    }
    const char* const word = out;
    while (in_word()) {
      const char byte = text.front();
      text.remove_prefix(1);
      if (byte != '"' && byte != '\'') {
        *out++ = byte;
      } else if (!consume_quoted(text, byte, out)) {
        return "a quote is not closed";
      } else if (in_word()) {
        return "a closing quote must be followed by a space";
      }
    }
    words_.emplace_back(word, out - word);
  }
  return std::nullopt;
}

std::string quote(std::string_view bytes) {
  std::string text = "\"";
  for (const char byte : bytes) {
    if (const std::size_t known = kEscapedBytes.find(byte); known != std::string_view::npos) {
      text += {'\\', kEscapeLetters[known]};
    } else if (absl::ascii_isprint(byte)) {
      text += byte;
    } else {
      absl::StrAppendFormat(&text, "\\x%02x", static_cast<unsigned char>(byte));
    }
  }
  return text + '"';
}

}  // namespace skipbench::redis
