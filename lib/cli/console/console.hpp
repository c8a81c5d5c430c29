// Standard output and standard error: results, messages and the progress line.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "base/diag/diagnostic.hpp"
#include "base/io/output.hpp"
#include "cli/console/render.hpp"

namespace stratfold {

class Console : public Observer, private Output {
 public:
  // Also makes a closed pipe end the process, and a file size limit an ordinary write error. A signal
  // that ends the run takes the progress line with it.
  explicit Console(std::string_view tool);
  ~Console() override;

  Output& out() { return *this; }
  // Throws, and writes nothing more, if a doubt is still to be judged.
  void close_output();

  // Drops warnings and the progress line from now on.
  void silence() { quiet_ = true; }
  // "tool: message"
  void complain(std::string_view message);
  void complain(const Diagnostic& diagnostic) { complain(render(diagnostic, addable_)); }
  // The flags that a cure may offer: those of the tool that are not given.
  void offer(Flags addable) { addable_ = std::move(addable); }
  void print_error(std::string_view text);

  void start(std::string_view name, std::uint64_t bytes) override;
  void advance(std::uint64_t bytes) override { done_bytes_.fetch_add(bytes, std::memory_order_relaxed); }

 private:
  void on_warning(const Diagnostic& warning) override;
  bool is_terminal() const override;
  void put(std::string_view bytes) override;
  void show_progress();
  void erase_progress();

  std::string_view tool_;
  bool quiet_ = false;
  Flags addable_;

  std::atomic<std::uint64_t> done_bytes_ = 0;
  std::optional<std::thread> progress_thread_;
  std::mutex mutex_;  // guards standard error and all below
  std::condition_variable stop_signal_;
  bool stopped_ = false;
  std::string input_name_;
  std::uint64_t input_bytes_ = 0;
};

}  // namespace stratfold
