#include "workloads/ycsb/properties.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include <absl/strings/ascii.h>

namespace skipbench {
namespace {

constexpr std::size_t kLargestFile = std::size_t{1} << 20;

// An even number of backslashes stands for half as many.
bool is_continued(std::string_view line) {
  return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

void define(std::string_view definition, std::size_t line,
            std::map<std::string, Property>& properties) {
  definition = trimmed(definition);
  if (definition.empty()) return;
  const std::size_t name_end = std::min(definition.find_first_of("=: \t\f"), definition.size());
  std::string_view value = trimmed(definition.substr(name_end));
  if (value.starts_with('=') || value.starts_with(':')) value = trimmed(value.substr(1));
  properties[absl::AsciiStrToLower(std::string(definition.substr(0, name_end)))] = {
      std::string(value), line};
}

}  // namespace

std::map<std::string, Property> read_properties(LineReader& lines) {
  std::map<std::string, Property> properties;
  std::string definition;
  std::size_t first_line = 0;
  std::size_t bytes = 0;
  while (auto line = lines.next()) {
    bytes += line->size() + 1;
    if (bytes > kLargestFile) throw lines.error("a workload file may hold at most 1 MiB");
    line->remove_prefix(std::min(line->find_first_not_of(" \t\f"), line->size()));
    if (definition.empty()) {
      if (line->starts_with('#') || line->starts_with('!')) continue;
      first_line = lines.line_number();
    }
    definition += *line;
    if (is_continued(*line)) {
      definition.pop_back();
    } else {
      define(std::exchange(definition, {}), first_line, properties);
    }
  }
  define(definition, first_line, properties);
  return properties;
}

}  // namespace skipbench
