#include "table/parquet/helper.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "table/parquet/build_settings.hpp"

namespace stratfold {
namespace {

// By the way from this program, installed or in the build folder, so that a prefix may be moved.
std::string find_helper(std::string_view input) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path own_folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  const fs::path installed =
      fs::path(build_settings::helper_folder).lexically_relative(build_settings::tools_folder);
  for (const fs::path& way : {installed, fs::path("../lib/parquet")}) {
    const fs::path program = (own_folder / way / "stratfold-parquet").lexically_normal();
    if (program.is_absolute() && fs::exists(program, ignored)) return program;
  }
  const char* const export_it = R"(export it with duckdb -c "COPY (FROM 'FILE') TO 'FILE.jsonl'")";
  if (fs::exists(own_folder.parent_path() / "conda-meta", ignored)) {
    throw Error(input, 0, "this is a Parquet file, and this conda environment has stratfold without Parquet",
                {"install the package stratfold-parquet in it", export_it});
  }
  throw Error(
      input, 0, "this is a Parquet file, and stratfold was built without Parquet",
      {"install libparquet (libparquet-dev, or from conda-forge) and build again with -Dparquet=enabled",
       export_it});
}

const std::thread::id main_thread = std::this_thread::get_id();

bool is_main_thread() {
  return std::this_thread::get_id() == main_thread;
}

}  // namespace

class Helper::Process {
 public:
  explicit Process(std::string program) : path(std::move(program)) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw_system_error(path, "start");
    orders = Descriptor(ends[0]);
    const Descriptor its_input(ends[1]);
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error(path, "start");
    answers = Descriptor(ends[0]);
    const Descriptor its_output(ends[1]);
    fcntl(answers.get(), F_SETPIPE_SZ, 1 << 20);  // fewer switches; it is no matter if this fails
    complaints_ = Descriptor(memfd_create("complaints", MFD_CLOEXEC));
    if (!complaints_.is_open()) throw_system_error(path, "start");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, its_input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, its_output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, complaints_.get(), STDERR_FILENO);
    const std::array<char*, 2> arguments{path.data(), nullptr};
    const int error = posix_spawn(&id_, path.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    if (error != 0) throw_system_error(path, "start");
    ++running;
  }

  ~Process() {
    end();
    --running;
  }

  // For one that has closed its end: how it ended, and the first line of its standard error.
  std::string describe_end() {
    const int status = end();
    std::string said(300, '\0');
    said.resize(read_fully(complaints_.get(), said.data(), said.size(), 0, path));
    said = printable(said.substr(0, said.find('\n')), said.size());
    return concat(WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : concat("status ", WEXITSTATUS(status)),
                  said.empty() ? "" : ": ", said);
  }

  static inline std::atomic<std::size_t> running = 0;

  std::string path;
  Descriptor orders;
  Descriptor answers;
  const bool may_be_kept = is_main_thread();
  std::optional<std::thread::id> last_user;  // none before its greeting has been read

 private:
  int end() {
    int status = 0;
    if (id_ == 0) return status;
    kill(id_, SIGKILL);
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    id_ = 0;
    return status;
  }

  pid_t id_ = 0;
  Descriptor complaints_;
};

struct Helper::Idle {
  std::mutex mutex;
  std::vector<std::unique_ptr<Process>> processes;  // the longest idle first
};

Helper::Idle& Helper::idle() {
  static Idle idle;
  return idle;
}

void Helper::start(std::size_t count, std::string_view name) {
  const std::lock_guard lock(idle().mutex);
  while (Process::running < count && is_main_thread())
    idle().processes.push_back(std::make_unique<Process>(find_helper(name)));
}

// The process that this thread used last may still have its file open.
Helper::Helper() {
  const std::lock_guard lock(idle().mutex);
  std::vector<std::unique_ptr<Process>>& processes = idle().processes;
  if (processes.empty()) return;
  auto chosen = std::ranges::find(processes, std::optional(std::this_thread::get_id()), &Process::last_user);
  if (chosen == processes.end()) chosen = processes.begin();
  process_ = std::move(*chosen);
  processes.erase(chosen);
}

Helper::~Helper() {
  if (!process_ || is_answering_ || !process_->may_be_kept) return;
  const std::lock_guard lock(idle().mutex);
  idle().processes.push_back(std::move(process_));
}

void Helper::order(std::string name, protocol::Order order, std::string_view body, int file) {
  name_ = std::move(name);
  is_answering_ = true;
  if (!process_) process_ = std::make_unique<Process>(find_helper(name_));
  if (!std::exchange(process_->last_user, std::this_thread::get_id())) check_greeting();
  // If this fails, the helper sees the end of its orders, and the next receive() tells how it ended.
  if (!protocol::send_order(process_->orders.get(), order, body, file)) process_->orders = Descriptor();
}

void Helper::check_greeting() {
  std::string line;
  for (char next = 0; next != '\n' && line.size() < 100; line += next) {
    if (read_fully(process_->answers.get(), &next, 1, std::nullopt, process_->path) == 1) continue;
    throw Error(process_->path, 0,
                concat("the Parquet helper did not start (", process_->describe_end(), ')'),
                {"check that its libraries are installed, and that ulimit leaves it room"});
  }
  if (line == protocol::greeting()) return;
  line.pop_back();
  throw Error(process_->path, 0,
              concat("this is ", quote(line), ", but the tool's version is ", build_settings::version),
              {"install both from one build"});
}

void Helper::read(char* bytes, std::size_t size) {
  if (read_fully(process_->answers.get(), bytes, size, std::nullopt, process_->path) == size) return;
  throw Error(name_, 0, concat("the Parquet helper stopped (", process_->describe_end(), ')'),
              {"check that the file is not damaged, and that there is enough memory"});
}

protocol::MessageHead Helper::receive(std::string& buffer, std::size_t margin) {
  protocol::MessageHead head;
  read(reinterpret_cast<char*>(&head), sizeof head);
  if (buffer.size() < head.size + 2 * margin) buffer.resize(head.size + 2 * margin);
  read(buffer.data() + margin, head.size);
  if (head.answer == protocol::Answer::failed) {
    const auto trouble = protocol::unpack<protocol::Trouble>(std::string_view(buffer).substr(margin));
    throw Error(name_, 0, trouble.problem, {trouble.cure});
  }
  is_answering_ = head.answer != protocol::Answer::done;
  return head;
}

}  // namespace stratfold
