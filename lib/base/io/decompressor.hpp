// gzip through ISA-L, and zstd through libzstd, as streams. Joined members are one stream.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/diag/diagnostic.hpp"
#include "base/io/stored_file.hpp"

namespace stratfold {

enum class Compression : std::uint8_t { none, gzip, zstd };

// From the first four bytes.
Compression compression_of(std::string_view first_bytes);

class Decompressor {
 public:
  // Reads the file `input_bytes` at a time.
  static std::unique_ptr<Decompressor> of(Compression compression,
                                          std::size_t input_bytes = std::size_t{128} << 10);
  virtual ~Decompressor() = default;

  // Fills the buffer unless the last member ends with the file. Throws on any other end, and on damage.
  std::size_t read(StoredFile& file, std::span<char> buffer);

 protected:
  enum class Outcome : std::uint8_t {
    unfinished,
    member_ended,
    no_member,
    damaged,
    wrong_checksum,
    needs_dictionary,
    window_too_large,
    no_memory
  };

  Decompressor(std::string_view format, std::size_t input_bytes)
      : format_(format), storage_(input_bytes, '\0') {}

 private:
  // Takes from the front of `input` and fills the front of `output`, and shortens both.
  virtual Outcome step(std::string_view& input, std::span<char>& output) = 0;
  // Whether zeros may follow the last member, as tape drives and dd leave them.
  virtual bool may_be_padded() const { return false; }
  Diagnostic describe(Outcome outcome) const;

  std::string_view format_;
  std::string storage_;
  std::string_view input_;  // what is left of storage_
  bool between_members_ = false;
  bool in_padding_ = false;
  std::uint64_t line_feeds_ = 0;  // given so far
};

}  // namespace stratfold
