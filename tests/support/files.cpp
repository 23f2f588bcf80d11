#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace seamscope::test {

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "seamscope test XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "mkdtemp");
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string readFile(const std::filesystem::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

void writeFile(const std::filesystem::path& path, std::string_view contents) {
  std::ofstream(path, std::ios::binary) << contents;
}

std::filesystem::path publicImages() {
  const char* folder = std::getenv("SEAMSCOPE_TEST_DATA");
  return folder != nullptr && *folder != '\0' ? std::filesystem::path(folder) / "images" : "";
}

std::filesystem::path example(std::string_view name) {
  return std::filesystem::path(SEAMSCOPE_EXAMPLES) / name;
}

}  // namespace seamscope::test
