// How the library reports trouble: as a value that says where, what, and what to do. Only cli/console turns
// one into a line of text.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/doubt.hpp"
#include "base/text/message.hpp"

namespace stratfold {

// One thing to do about a problem. Following it must never lead to a wrong answer, and if it loses something,
// it says what.
struct Cure {
  Cure(std::string advice, std::string_view needed_flag = {}) : text(std::move(advice)), flag(needed_flag) {}
  Cure(const char* advice) : text(advice) {}

  std::string text;
  // The long name, such as "--ragged", of a flag that the cure adds. The cure is not shown if that flag is
  // given already, or is not one of the tool's.
  std::string flag;

  bool operator==(const Cure&) const = default;
};

// "pass --ragged" and then `more`, such as " if rows may be short".
Cure pass(std::string_view flag, std::string_view more = {});

// The best first. Two at most are shown.
using Cures = std::vector<Cure>;

struct Diagnostic {
  std::string problem;
  Cures cures = {};
  std::string file = {};            // empty if it is about no input
  std::uint64_t line = 0;           // 0 if it is about all of the file
  std::optional<Doubt> doubt = {};  // if the user may allow it

  Diagnostic at(std::string_view in_file, std::uint64_t on_line = 0) const;
  bool operator==(const Diagnostic&) const = default;
};

// Whatever ends a run. what() is the problem alone.
struct Failure : std::exception {
  explicit Failure(Diagnostic value) : diagnostic(std::move(value)) {}
  explicit Failure(std::string problem, Cures cures = {});
  const char* what() const noexcept override;

  Diagnostic diagnostic;
};

// Bad input or failed I/O.
struct Error : Failure {
  using Failure::Failure;
  Error(std::string_view file, std::uint64_t line, std::string problem, Cures cures = {});
};

// A command line that is wrong whatever the input.
struct UsageError : Failure {
  using Failure::Failure;
};

// Hears of all that is neither a result nor an error.
class Observer {
 public:
  virtual ~Observer() = default;

  // Doubts are gathered while the input is read, and judged together before anything is written. These four
  // are for the main thread.
  void allow(Allowed allowed) { allowed_ = allowed; }
  bool allows(Doubt doubt) const { return allowed_.has(doubt); }
  void doubt(Doubt doubt, Diagnostic diagnostic);
  // Throws for the first doubt, in the order of Doubt, that is not allowed.
  void stop_if_in_doubt() const;

  // For a result that is right, but leaves something out. Once there is a doubt, no result will come.
  void warn(const Diagnostic& warning) {
    if (!first_doubt_) on_warning(warning);
  }
  void warn(std::string problem, Cures cures = {});
  // These two may be called from any thread. A pass over `bytes` of input begins; 0 if the size is unknown.
  virtual void start(std::string_view /*name*/, std::uint64_t /*bytes*/) {}
  virtual void advance(std::uint64_t /*bytes*/) {}

 private:
  virtual void on_warning(const Diagnostic& warning) = 0;

  Allowed allowed_;
  std::optional<Diagnostic> first_doubt_;
};

}  // namespace stratfold
