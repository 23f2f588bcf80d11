#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "tests/support/files.hpp"

namespace seamscope::test {

std::filesystem::path seamscopePath() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("seamscope");
}

ProgramResult runSeamscope(const std::vector<std::string>& arguments, std::vector<std::string> environment) {
  const TemporaryFolder settings;
  std::vector<std::string> words = std::move(environment);
  words.push_back("XDG_CONFIG_HOME=" + settings.path().string());
  words.push_back(seamscopePath());
  words.insert(words.end(), arguments.begin(), arguments.end());
  return runProgram(words);
}

ProgramResult runProgram(std::vector<std::string> words) {
  const TemporaryFolder folder;
  words.insert(words.begin(), "env");
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (folder / "output").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (folder / "errors").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "posix_spawnp");

  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), readFile(folder / "output"),
          readFile(folder / "errors"), 1024.0 * static_cast<double>(usage.ru_maxrss)};
}

}  // namespace seamscope::test
