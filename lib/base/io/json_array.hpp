// Turns one JSON array of objects into their JSON Lines, as a stream.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stratfold {

// It checks only what is needed to find the objects; whoever reads the lines checks the rest.
class JsonArrayLines {
 public:
  explicit JsonArrayLines(std::string file) : file_(std::move(file)) {}

  // Appends the objects without the white space between their tokens, and an LF after each. Throws Error,
  // with the number of an object for a line.
  void convert(std::string_view piece, bool last, std::string& lines);

 private:
  // Of the array itself: what has been read last.
  enum class Stage : std::uint8_t { nothing, opening, object, comma, closing };

  void take_outside(char c);
  void copy_object(std::string_view& piece, char*& out);
  [[noreturn]] void fail(std::string problem, std::string cure) const;

  std::string file_;
  Stage stage_ = Stage::nothing;
  std::uint64_t objects_ = 0;  // that are whole
  std::uint64_t depth_ = 0;    // within the object in hand
  unsigned in_string_ = 0;
  bool is_escaped_ = false;
  unsigned after_word_ = 0;  // the last byte was part of a number, or of a word such as true
  unsigned after_gap_ = 0;   // there has been only white space since such a byte
};

}  // namespace stratfold
