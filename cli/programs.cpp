#include "cli/programs.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "core/support/error.hpp"

namespace seamscope {

std::filesystem::path viewerPath() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("seamscope-viewer");
}

void becomeViewer(char** argv) {
  std::string viewer = viewerPath();
  argv[0] = viewer.data();
  execv(argv[0], argv);
  throw Error(fmt::format("The viewer, {}, could not be started: {}.", viewer, std::strerror(errno)));
}

std::optional<std::string> outputOf(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  const auto [readEnd, writeEnd] = ends;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, writeEnd, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(writeEnd);

  std::string output;
  std::array<char, 4096> chunk{};
  for (ssize_t count = 0; (count = read(readEnd, chunk.data(), chunk.size())) > 0;)
    output.append(chunk.data(), count);
  close(readEnd);
  int status = 0;
  if (!started || waitpid(child, &status, 0) != child || status != 0) return std::nullopt;
  return output;
}

}  // namespace seamscope
