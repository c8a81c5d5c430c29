// Hands the text of a table to threads in chunks of whole records.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/io/text_source.hpp"
#include "table/files/read_ahead.hpp"
#include "table/files/schedule.hpp"
#include "table/records/chunk.hpp"
#include "table/records/dialect.hpp"
#include "table/records/tuning.hpp"

namespace stratfold {

// Threads read pieces of a fixed size, at the same time if the input is a plain file. Then, in order, each
// puts the unfinished record of the piece before in front of its own, and leaves its own for the next.
class ChunkReader {
 public:
  // Reads what is left of `source`.
  ChunkReader(TextSource& source, Dialect dialect, const Tuning& tuning, Schedule& schedule);

  // False once the input is over or a chunk has failed. If it throws, chunk.number is the one that failed.
  bool next(Chunk& chunk);

 private:
  std::size_t piece_offset() const { return chunk_padding + unfinished_room_; }
  char* piece_in(std::string& buffer) const;
  bool read_piece(Chunk& chunk);
  void cut(Chunk& chunk);

  TextSource& source_;
  const Dialect dialect_;
  const std::size_t piece_bytes_;
  const std::size_t unfinished_room_;  // before a piece
  const bool reads_at_will_;           // any thread, at any offset
  const bool reads_ahead_;             // on a thread of its own
  const std::uint64_t start_;
  Schedule& schedule_;
  std::atomic<std::uint64_t> next_number_ = 0;
  std::atomic<bool> ended_ = false;
  std::string unfinished_;
  std::size_t next_attempt_ = 0;  // the size at which to look for the end of a long record again
  std::optional<ReadAhead> ahead_;
};

}  // namespace stratfold
