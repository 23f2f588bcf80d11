#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace seamscope::test {

/// A new folder that is removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view contents);

/// The `images` folder under SEAMSCOPE_TEST_DATA; empty when the variable is not set.
std::filesystem::path publicImages();

/// A file of resources/examples.
std::filesystem::path example(std::string_view name);

}  // namespace seamscope::test

#define SKIP_WITHOUT_PUBLIC_IMAGES() \
  if (seamscope::test::publicImages().empty()) GTEST_SKIP() << "SEAMSCOPE_TEST_DATA is not set"
