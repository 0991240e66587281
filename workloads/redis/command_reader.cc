#include "workloads/redis/command_reader.h"

namespace skipbench::redis {

bool CommandReader::next() {
  const std::optional<std::string_view> text = lines_.next();
  if (!text) return false;
  bytes_read_ += text->size() + 1;
  line_ = splitter_.split(*text);
  if (line_.words.empty()) return true;
  parse_command(line_.words, command_);
  if (command_.reply == Reply::kSelected && !line_.monitored) selected_ = command_.database;
  return true;
}

bool CommandReader::cut_off() const {
  return lines_.cut_off() && line_.monitored && (line_.fault || command_.reply == Reply::kError);
}

std::optional<std::uint32_t> CommandReader::find_set(std::string_view key) {
  const auto found = sets_.find(qualified(key));
  return found == sets_.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t CommandReader::number_set(std::string_view key) {
  return sets_.try_emplace(qualified(key), static_cast<std::uint32_t>(sets_.size())).first->second;
}

const std::string& CommandReader::qualified(std::string_view key) {
  const std::uint32_t database = line_.monitored ? line_.database : selected_;
  return qualified_.assign(reinterpret_cast<const char*>(&database), sizeof database).append(key);
}

}  // namespace skipbench::redis
