#include "workloads/files/input_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>

namespace skipbench {
namespace {

struct ForeignFormat {
  std::string_view magic;
  std::string_view advice;
};

constexpr std::string_view kUtf16 =
    "this is UTF-16 text; save it as UTF-8, or convert it with `iconv -f UTF-16 -t UTF-8`";

constexpr ForeignFormat kForeignFormats[] = {
    {"\x1f\x8b", "this file is compressed with gzip; unpack it first with `gunzip`"},
    {"\x28\xb5\x2f\xfd", "this file is compressed with zstd; unpack it first with `unzstd`"},
    {"\xfd\x37zXZ", "this file is compressed with xz; unpack it first with `unxz`"},
    {"\x04\x22\x4d\x18", "this file is compressed with lz4; unpack it first with `unlz4`"},
    {"PK\x03\x04",
     "this is a spreadsheet (.xlsx, .ods) or a compressed zip archive; save the sheet as CSV, or "
     "unzip it first"},
    {"\xd0\xcf\x11\xe0", "this is a spreadsheet (.xls); save the sheet as CSV"},
    {"\xff\xfe", kUtf16},
    {"\xfe\xff", kUtf16},
};

}  // namespace

InputError file_error(const std::string& path, std::string_view cause) {
  return InputError((path == "-" ? "standard input" : path) + ": " + std::string(cause));
}

InputFile::InputFile(const std::string& path)
    : path_(path),
      descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw error(std::strerror(errno));
}

InputFile::~InputFile() { close(descriptor_); }

std::size_t InputFile::read_some(std::span<char> buffer) {
  for (;;) {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno != EINTR) throw error(std::strerror(errno));
  }
}

std::size_t InputFile::read(std::span<char> buffer) {
  std::size_t filled = 0;
  while (const std::size_t count = read_some(buffer.subspan(filled))) filled += count;
  return filled;
}

InputError InputFile::error(std::string_view cause) const { return file_error(path_, cause); }

InputError InputFile::error(std::size_t line, std::string_view cause) const {
  return error("line " + std::to_string(line) + ": " + std::string(cause));
}

void InputFile::refuse_foreign_format(std::string_view head) const {
  for (const auto& [magic, advice] : kForeignFormats) {
    if (head.starts_with(magic)) throw error(advice);
  }
  // A word may begin with "BZh", so the mark of the first block has to follow.
  if (head.starts_with("BZh") && head.find("1AY&SY") == 4) {
    throw error("this file is compressed with bzip2; unpack it first with `bunzip2`");
  }
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return '"' + absl::Utf8SafeCHexEscape(std::string(text.substr(0, kLongest))) +
         (text.size() > kLongest ? "...\"" : "\"");
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
  while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace skipbench
