#include "table/files/chunks.hpp"

#include "table/csv/cutter.hpp"

namespace stratfold {
namespace {

constexpr std::size_t usual_unfinished_room = std::size_t{32} << 10;
constexpr std::size_t overlong = max_record_bytes + 2;

// A small file needs no buffer of the usual size, which would cost more to clear than the file does to read.
std::size_t enough_for(const TextSource& source) {
  const bool is_known = source.file().size() > 0 && !source.form().transcoded();
  return is_known ? std::max<std::uint64_t>(source.file().size() + 1, 4096) : max_record_bytes;
}

}  // namespace

ChunkReader::ChunkReader(TextSource& source, Dialect dialect, const Tuning& tuning, Schedule& schedule)
    : source_(source),
      dialect_(std::move(dialect)),
      piece_bytes_(std::min(tuning.chunk_bytes, enough_for(source))),
      unfinished_room_(piece_bytes_ < tuning.chunk_bytes ? 0 : usual_unfinished_room),
      reads_at_will_(source.file().seekable() && source.form().is_own_bytes() && !source.has_read_all()),
      reads_ahead_(source.file().compressed() && tuning.threads > 1),
      start_(source.position()),
      schedule_(schedule) {}

bool ChunkReader::next(Chunk& chunk) {
  if (ended_ || schedule_.failed()) return false;
  chunk.number = next_number_++;
  bool wanted = false;
  return read_piece(chunk) && schedule_.in_order(Step::cut, chunk.number, [&] {
    wanted = !ended_;
    if (wanted) cut(chunk);
  }) && wanted;
}

char* ChunkReader::piece_in(std::string& buffer) const {
  const std::size_t usual_size = piece_offset() + piece_bytes_ + chunk_padding;
  if (buffer.size() != usual_size) std::string(usual_size, '\0').swap(buffer);
  return buffer.data() + piece_offset();
}

bool ChunkReader::read_piece(Chunk& chunk) {
  char* const piece = piece_in(chunk.buffer);
  if (reads_at_will_) {
    chunk.bytes_read = source_.file().read_at(start_ + chunk.number * piece_bytes_, piece, piece_bytes_);
    return true;
  }
  return schedule_.in_order(Step::read, chunk.number, [&] {
    chunk.bytes_read = ahead_ ? ahead_->take(chunk.buffer) : source_.read(piece, piece_bytes_);
    // Not before the first piece, which may be the only one.
    if (reads_ahead_ && !ahead_ && chunk.bytes_read == piece_bytes_)
      ahead_.emplace([this](std::string& buffer) { return source_.read(piece_in(buffer), piece_bytes_); },
                     piece_bytes_);
  });
}

void ChunkReader::cut(Chunk& chunk) {
  const bool last = chunk.bytes_read < piece_bytes_;
  const std::size_t size = unfinished_.size() + chunk.bytes_read;
  chunk.text = {};
  chunk.line_end_added = false;

  char* text = chunk.buffer.data() + piece_offset();
  if (unfinished_.size() <= unfinished_room_ && size >= next_attempt_) {
    text -= unfinished_.size();
    unfinished_.copy(text, unfinished_.size());
  } else {
    unfinished_.append(text, chunk.bytes_read);
    if (!last && size < next_attempt_) return;
    std::string larger(size + 2 * chunk_padding, '\0');
    text = larger.data() + chunk_padding;
    unfinished_.copy(text, size);
    chunk.buffer = std::move(larger);
  }

  std::size_t end = last ? size : last_record_end({text, size}, dialect_);
  // A record that is too long goes out unfinished, for the parser to say what is wrong with it.
  if (size - end > overlong) end = size;
  ended_ = last || (end == size && !is_line_end(text[size - 1]));
  unfinished_.assign(text + end, size - end);
  // Doubling the wait keeps the work on a long record linear.
  next_attempt_ = end == 0 ? std::min(2 * size, overlong + 1) : 0;
  if (last && size > 0 && !is_line_end(text[size - 1])) {
    text[end++] = '\n';
    chunk.line_end_added = true;
  }
  text[end] = '\0';
  chunk.text = {text, end};
}

}  // namespace stratfold
