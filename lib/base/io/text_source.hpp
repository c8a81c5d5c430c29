// An input as UTF-8, whatever its encoding.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/io/encoding.hpp"
#include "base/io/input_file.hpp"
#include "base/io/json_array.hpp"

namespace stratfold {

constexpr std::size_t max_record_bytes = std::size_t{64} << 20;

struct Decoding {
  std::string encoding;       // as the user gave it; a byte order mark overrides it
  bool must_restore = false;  // refuse text that would not be encoded back to the same bytes
  std::size_t read_bytes = std::size_t{64} << 10;
};

// How a file's bytes relate to the text that a TextSource gives.
struct TextForm {
  std::string encoding;  // empty for UTF-8
  bool bom = false;
  bool is_json_array = false;  // the text is the JSON Lines of its objects

  bool transcoded() const { return !encoding.empty(); }
  bool is_own_bytes() const { return !transcoded() && !is_json_array; }
};

class TextSource {
 public:
  // Refuses input that is not text, and steps over a byte order mark.
  TextSource(InputFile& file, const Decoding& decoding);
  ~TextSource();

  const InputFile& file() const { return file_; }
  const TextForm& form() const { return form_; }
  // Bytes of text consumed so far, the mark included.
  std::uint64_t position() const { return position_; }

  // The rest of the input is one JSON array of objects, and is to be given as their JSON Lines.
  void read_as_json_array();

  // Whether the rest is in memory, so that the file is read no more.
  bool has_read_all() const { return ended_; }

  // The next `size` bytes, or all that are left. Valid until the next call of anything.
  std::string_view peek(std::size_t size);
  void skip(std::uint64_t size);
  // Fills the buffer unless the input ends.
  std::size_t read(char* buffer, std::size_t size);

  // The next line without its LF, CRLF or CR; valid until the next call. Throws if it is too long.
  std::optional<std::string_view> read_line();
  // Lines that read_line has given.
  std::uint64_t lines() const { return lines_; }
  // Whether the last of them had a line end.
  bool line_was_ended() const { return line_was_ended_; }

 private:
  class RoundTrip;
  void fill();
  void decode(std::string_view bytes, std::string& text);

  InputFile& file_;
  std::size_t read_bytes_;
  TextForm form_;
  std::optional<Transcoder> decoder_;
  std::unique_ptr<RoundTrip> round_trip_;
  std::optional<JsonArrayLines> array_;
  std::string undecoded_;
  std::string of_array_;
  std::string buffer_;
  std::size_t consumed_ = 0;  // of buffer_
  bool ended_ = false;
  std::uint64_t position_ = 0;
  std::uint64_t lines_ = 0;
  bool line_was_ended_ = false;
};

}  // namespace stratfold
