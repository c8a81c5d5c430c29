#include "cli/console.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>

#include "io/descriptor.hpp"
#include "io/threads.hpp"
#include "text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::string_view output_name = "standard output";

// A closed standard descriptor would go to the next file opened. Its stand-in fails just as it would.
void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void write_error(std::string_view text) {
  try {
    write_fully(STDERR_FILENO, text, {});
  } catch (const std::exception&) {
    return;  // there is nowhere left to say so
  }
}

// A line that wrapped could not be erased.
std::string_view fit_terminal(std::string_view line) {
  winsize size{};
  std::size_t room = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t shown = line.size() - rest.size();
    const std::size_t width = display_width(take_character(rest).bytes);
    if (width >= room) return line.substr(0, shown);
    room -= width;
  }
  return line;
}

// Whether what is written may show on the terminal, at once or through a pager.
bool output_may_be_seen() {
  struct stat status {};
  return isatty(STDOUT_FILENO) || (fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode));
}

}  // namespace

Console::Console(std::string_view tool) : tool_(tool) {
  reserve_standard_descriptors();
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_DFL);
  sigset_t pipe_signal;
  sigemptyset(&pipe_signal);
  sigaddset(&pipe_signal, SIGPIPE);
  pthread_sigmask(SIG_UNBLOCK, &pipe_signal, nullptr);
}

Console::~Console() {
  if (!progress_thread_) return;
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    erase_progress();
  }
  stop_signal_.notify_one();
  progress_thread_->join();
}

void Console::put(std::string_view bytes) {
  if (progress_thread_ && output_may_be_seen()) {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    erase_progress();
  }
  write_fully(STDOUT_FILENO, bytes, output_name);
}

void Console::close_output() {
  flush();
  close_checked(STDOUT_FILENO, output_name);
}

void Console::complain(std::string_view message) {
  print_error(concat(tool_, ": ", message, '\n'));
}

void Console::print_error(std::string_view text) {
  const std::lock_guard lock(mutex_);
  erase_progress();
  write_error(text);
}

void Console::on_warning(const Diagnostic& warning) {
  if (!quiet_) complain("warning: " + render(warning, addable_));
}

void Console::start(std::string_view name, std::uint64_t bytes) {
  if (quiet_ || !isatty(STDERR_FILENO)) return;
  if (name == "<stdin>" && bytes == 0 && isatty(STDIN_FILENO)) return;  // someone is typing
  {
    const std::lock_guard lock(mutex_);
    input_name_ = printable(name, 200);
    input_bytes_ = bytes;
    done_bytes_ = 0;
  }
  if (!progress_thread_) progress_thread_ = start_thread([this] { show_progress(); });
}

void Console::show_progress() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  for (auto pause = 1000ms; !stop_signal_.wait_for(lock, pause, [this] { return stopped_; }); pause = 200ms) {
    const std::uint64_t bytes = done_bytes_;
    const std::string share =
        input_bytes_ == 0 ? "" : concat(" (", std::min<std::uint64_t>(bytes * 100 / input_bytes_, 100), "%)");
    write_error(concat(
        '\r', fit_terminal(concat(tool_, ": read ", bytes / 1'000'000, " MB", share, " of ", input_name_)),
        "\x1b[K"));
    progress_shown_ = true;
  }
}

void Console::erase_progress() {
  if (std::exchange(progress_shown_, false)) write_error("\r\x1b[K");
}

}  // namespace stratfold
