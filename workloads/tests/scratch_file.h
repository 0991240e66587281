#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "workloads/input_error.h"

namespace skipbench {

// A file with the given bytes, in a folder of its own that goes when this does.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view bytes, const std::string& name = "input.txt")
      : folder_(testing::TempDir() + "skipbench-XXXXXX") {
    EXPECT_NE(mkdtemp(folder_.data()), nullptr);
    path_ = folder_ + "/" + name;
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove_all(folder_); }

  const std::string& path() const { return path_; }

 private:
  std::string folder_;
  std::string path_;
};

// Whether `action` throws an InputError whose message holds `words`.
testing::AssertionResult refuses(const auto& action, std::string_view words) {
  try {
    action();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "expected '" << words << "' in: " << error.what();
  }
  return testing::AssertionFailure() << "no error; expected '" << words << "'";
}

}  // namespace skipbench
