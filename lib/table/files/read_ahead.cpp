#include "table/files/read_ahead.hpp"

#include <utility>

#include "base/io/threads.hpp"

namespace stratfold {

ReadAhead::ReadAhead(std::function<std::size_t(std::string&)> fill, std::size_t piece_bytes)
    : fill_(std::move(fill)), piece_bytes_(piece_bytes), thread_(start_thread([this] { keep_filling(); })) {}

ReadAhead::~ReadAhead() {
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
  }
  changed_.notify_all();
  if (thread_) thread_->join();
}

void ReadAhead::keep_filling() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return ended_ || !spare_.empty(); });
    if (ended_) return;
    Piece piece{std::move(spare_.front())};
    spare_.pop_front();
    lock.unlock();
    try {
      piece.bytes = fill_(piece.buffer);
    } catch (...) {
      piece.failure = std::current_exception();
    }
    lock.lock();
    ended_ |= piece.bytes < piece_bytes_;
    filled_.push_back(std::move(piece));
    changed_.notify_all();
  }
}

std::size_t ReadAhead::take(std::string& buffer) {
  if (!thread_) return fill_(buffer);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return ended_ || !filled_.empty(); });
  if (filled_.empty()) return 0;
  Piece piece = std::move(filled_.front());
  filled_.pop_front();
  if (piece.failure) std::rethrow_exception(piece.failure);
  spare_.push_back(std::exchange(buffer, std::move(piece.buffer)));
  changed_.notify_all();
  return piece.bytes;
}

}  // namespace stratfold
