#include "harness/replay/subject.h"

#include <cstdlib>
#include <iostream>
#include <map>
#include <utility>

namespace skipbench {
namespace {

std::map<std::pair<Family, std::string>, Subject>& registry() {
  static std::map<std::pair<Family, std::string>, Subject> subjects;
  return subjects;
}

}  // namespace

void register_subject(Subject subject) {
  const std::pair key(subject.family, subject.name);
  if (registry().emplace(key, std::move(subject)).second) return;
  // This runs before main(), where nothing could catch an exception.
  const std::ios_base::Init streams;
  std::cerr << "skipbench: two files in harness/subjects/ use the name " << key.second << '\n';
  std::exit(EXIT_FAILURE);
}

std::vector<const Subject*> all_subjects() {
  std::vector<const Subject*> subjects;
  for (const auto& [key, subject] : registry()) {
    if (subject.name != kIdleSubject) subjects.push_back(&subject);
  }
  return subjects;
}

const Subject* find_subject(Family family, std::string_view name) {
  const auto found = registry().find({family, std::string(name)});
  return found == registry().end() ? nullptr : &found->second;
}

}  // namespace skipbench
