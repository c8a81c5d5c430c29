// Runs the real tools, which meson puts on PATH, in a scratch folder.
#pragma once

#include <array>
#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

namespace stratfold::testing {

inline constexpr std::array tool_names = {"strat-pct",   "strat-count", "strat-split", "strat-fold",
                                          "strat-check", "fold-mae",    "fold-score",  "fold-compare",
                                          "time-split",  "time-fold"};

struct Outcome {
  std::string out;
  std::string err;
  int status = 0;  // 128 + the signal, if one ended the command

  bool operator==(const Outcome&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

// For a forked child: whatever started the tests, such as nohup, may have left signals ignored.
void restore_signals();

// A fixture: the folder is new for each test, and removed after it.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  // Under bash with pipefail, with `input` in a file on standard input.
  Outcome run(const std::string& command, std::string_view input = {}) const;

  // Names are relative to the folder.
  std::string path(const std::string& name) const { return (root_ / "work" / name).string(); }
  void write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path root_;
};

}  // namespace stratfold::testing
