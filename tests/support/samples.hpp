// What the tests of splitting and scoring share: seeded choices, cutting text up, and judging outcomes.
#pragma once

#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <random>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "support/shell.hpp"

namespace stratfold::testing {

using Strings = std::vector<std::string>;

// The standard fixes the engine's numbers, but not those of its distributions or of std::shuffle.
class Dice {
 public:
  explicit Dice(std::size_t seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(engine_() % bound); }
  std::size_t between(std::size_t least, std::size_t most) { return least + below(most - least + 1); }
  std::string pick(const Strings& choices) { return choices[below(choices.size())]; }
  void shuffle(Strings& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::mt19937_64 engine_;
};

template <class... Pieces>
std::string text(const Pieces&... pieces) {
  std::ostringstream stream;
  (stream << ... << pieces);
  return stream.str();
}

inline Strings cut(const std::string& whole, char separator) {
  Strings pieces;
  std::istringstream stream(whole);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

inline Strings lines_of(const std::string& whole) {
  return cut(whole, '\n');
}

inline std::string join_lines(const Strings& lines) {
  std::string whole;
  for (const std::string& line : lines) whole += line + '\n';
  return whole;
}

// The fields of each row below the header, in a CSV without quotes.
inline std::vector<Strings> rows_of(const std::string& table) {
  std::vector<Strings> rows;
  for (const std::string& line : lines_of(table.substr(table.find('\n') + 1))) rows.push_back(cut(line, ','));
  return rows;
}

inline Outcome printed(std::string out) {
  return {std::move(out), "", 0};
}

inline std::string output_of(const Outcome& outcome) {
  BOOST_REQUIRE_MESSAGE((outcome.status == 0 && outcome.err.empty()), "expected a quiet success" << outcome);
  return outcome.out;
}

inline boost::test_tools::predicate_result ended(const Outcome& outcome, int status, const std::string& out,
                                                 const Strings& words) {
  bool matches = outcome.status == status && outcome.out == out;
  for (const std::string& word : words) matches = matches && outcome.err.find(word) != std::string::npos;
  boost::test_tools::predicate_result result(matches);
  result.message() << "\nexpected status " << status << ", this output:\n"
                   << out << "and a message with:\n"
                   << join_lines(words) << "but got" << outcome;
  return result;
}

inline boost::test_tools::predicate_result refused(const Outcome& outcome, int status, const Strings& words) {
  return ended(outcome, status, "", words);
}

inline boost::test_tools::predicate_result warned(const Outcome& outcome, const std::string& out,
                                                  Strings words) {
  words.emplace_back(": warning: ");
  return ended(outcome, 0, out, words);
}

}  // namespace stratfold::testing
