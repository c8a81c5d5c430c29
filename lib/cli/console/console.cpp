#include "cli/console/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <tuple>

#include "base/io/descriptor.hpp"
#include "base/io/threads.hpp"
#include "base/text/unicode.hpp"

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

constexpr std::string_view erase_line = "\r\x1b[K";

// Shared by the thread that draws the line and the signal handler, which can take no lock.
enum class ProgressLine : std::uint8_t { absent, drawing, shown, forbidden };
std::atomic<ProgressLine> progress_line = ProgressLine::absent;

void erase_progress_and_die(int signal) {
  // A terminal that has stopped taking output must not keep the process alive.
  for (int waited = 0; waited < 100 && progress_line == ProgressLine::drawing; ++waited) poll(nullptr, 0, 1);
  pollfd terminal{STDERR_FILENO, POLLOUT, 0};
  if (progress_line.exchange(ProgressLine::forbidden) != ProgressLine::absent && poll(&terminal, 1, 0) > 0)
    std::ignore = write(STDERR_FILENO, erase_line.data(), erase_line.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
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
  if (!isatty(STDERR_FILENO)) return;
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM}) {
    if (std::signal(signal, erase_progress_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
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

bool Console::is_terminal() const {
  return isatty(STDOUT_FILENO);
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
  stop_if_in_doubt();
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
  static const bool has_terminal = isatty(STDERR_FILENO);
  if (quiet_ || !has_terminal) return;
  if (name == "<stdin>" && bytes == 0 && isatty(STDIN_FILENO)) return;  // someone is typing
  const std::lock_guard lock(mutex_);
  input_name_ = printable(name, 200);
  input_bytes_ = bytes;
  done_bytes_ = 0;
  if (!progress_thread_) progress_thread_ = start_thread([this] { show_progress(); });
}

void Console::show_progress() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  for (auto pause = 1000ms; !stop_signal_.wait_for(lock, pause, [this] { return stopped_; }); pause = 200ms) {
    const std::uint64_t bytes = done_bytes_;
    const std::string share =
        input_bytes_ == 0 ? "" : concat(" (", std::min<std::uint64_t>(bytes * 100 / input_bytes_, 100), "%)");
    if (progress_line.exchange(ProgressLine::drawing) == ProgressLine::forbidden) return;
    write_error(concat(
        '\r', fit_terminal(concat(tool_, ": read ", bytes / 1'000'000, " MB", share, " of ", input_name_)),
        "\x1b[K"));
    progress_line = ProgressLine::shown;
  }
}

void Console::erase_progress() {
  if (progress_line != ProgressLine::shown) return;
  write_error(erase_line);
  progress_line = ProgressLine::absent;
}

}  // namespace stratfold
