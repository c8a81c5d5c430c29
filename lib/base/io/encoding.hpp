// Text encodings other than UTF-8, through iconv.
//
// A byte that the encoding does not allow is no error here, since it may lie in a column that nobody uses.
// It is decoded as 0xFF and two hexadecimal digits: not UTF-8, so a value in use is refused later, and
// enough for the encoder to put the byte back.
#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

namespace stratfold {

bool is_known_encoding(const std::string& name);

// Converts a stream, piece by piece, between an encoding and UTF-8.
class Transcoder {
 public:
  enum class Direction : std::uint8_t { decode, encode };
  Transcoder(const std::string& encoding, Direction direction);

  // Appends to `output`. A character cut off by the end of the piece waits for the next, unless this is the
  // last.
  void convert(std::string_view piece, bool last, std::string& output);

  // What the encoding puts once at the start of a file, as ISO-2022-KR does. convert() leaves it out, so that
  // pieces can be joined in any way.
  const std::string& opening() const { return opening_; }

 private:
  bool run(std::string_view& input, std::string& output);
  std::string encode_line_feed();
  void flush(std::string& output);

  std::unique_ptr<void, int (*)(iconv_t)> converter_;
  Direction direction_;
  std::size_t unit_;  // bytes in a code unit
  std::string pending_;
  std::string opening_;
};

// What a byte order mark or the user says the encoding is; empty for UTF-8. The result always fixes the
// byte order, so that a mark is decoded like any other character; without either it is little-endian.
std::string choose_encoding(std::string_view first_bytes, const std::string& requested);

}  // namespace stratfold
