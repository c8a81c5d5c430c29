#include "support/shell.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace stratfold::testing {
namespace {

void redirect(int descriptor, const std::string& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
  if (file < 0 || dup2(file, descriptor) < 0) _exit(126);
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "\n-- status " << outcome.status << "\n-- stdout\n"
                << outcome.out.substr(0, 2000) << "-- stderr\n"
                << outcome.err.substr(0, 2000);
}

void restore_signals() {
  for (const int signal : {SIGPIPE, SIGINT, SIGQUIT, SIGHUP}) std::signal(signal, SIG_DFL);
}

Shell::Shell() {
  std::string pattern = (std::filesystem::temp_directory_path() / "stratfold-test-XXXXXX").string();
  if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
  std::filesystem::create_directory(root_ / "work");
}

Shell::~Shell() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

Outcome Shell::run(const std::string& command, std::string_view input) const {
  write("../in", input);
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  if (child == 0) {
    if (chdir(path("").c_str()) != 0) _exit(126);
    redirect(STDIN_FILENO, "../in", O_RDONLY);
    redirect(STDOUT_FILENO, "../out", O_WRONLY | O_CREAT | O_TRUNC);
    redirect(STDERR_FILENO, "../err", O_WRONLY | O_CREAT | O_TRUNC);
    restore_signals();
    execlp("bash", "bash", "-o", "pipefail", "-c", command.c_str(), nullptr);
    _exit(127);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::runtime_error("cannot wait for " + command);
  }
  return {read("../out"), read("../err"), WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status)};
}

void Shell::write(const std::string& name, std::string_view bytes) const {
  std::ofstream file(path(name), std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + name);
}

std::string Shell::read(const std::string& name) const {
  const std::ifstream file(path(name), std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + name);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace stratfold::testing
