#include "terminal.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

#include "support/shell.hpp"

namespace stratfold::testing {

Terminal::Terminal(const std::string& folder, const std::string& command) {
  const winsize size{.ws_row = 100, .ws_col = 400};
  child_ = forkpty(&master_, nullptr, nullptr, &size);
  if (child_ < 0) throw std::runtime_error("cannot open a pseudo-terminal");
  if (child_ == 0) {
    restore_signals();  // so that closing the terminal ends all that the shell started
    if (chdir(folder.c_str()) == 0) execlp("sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }
}

Terminal::~Terminal() {
  kill(child_, SIGKILL);
  close(master_);
  waitpid(child_, nullptr, 0);
}

void Terminal::type(std::string_view keys) const {
  if (write(master_, keys.data(), keys.size()) != std::ssize(keys)) throw std::runtime_error("cannot type");
}

std::string Terminal::read_until(std::string_view mark) {
  constexpr int patience_ms = 60'000;
  while (unread_.find(mark) == unread_.npos) {
    pollfd readable{.fd = master_, .events = POLLIN};
    std::array<char, 4096> bytes{};
    const ssize_t count = poll(&readable, 1, patience_ms) > 0 ? read(master_, bytes.data(), bytes.size()) : 0;
    if (count <= 0) throw std::runtime_error("no " + std::string(mark) + " on the screen:\n" + unread_);
    unread_.append(bytes.data(), static_cast<std::size_t>(count));
  }
  std::string text = unread_.substr(0, unread_.find(mark));
  unread_.erase(0, text.size() + mark.size());
  return text;
}

}  // namespace stratfold::testing
