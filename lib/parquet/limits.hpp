// How far a file may expand. Compression, dictionaries and run lengths let a few bytes stand for terabytes.
#pragma once

#include <arrow/memory_pool.h>

#include <atomic>
#include <cstdint>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// Gives Arrow its memory, up to 512 MiB and 16 times the size of the largest file so far.
class LimitedMemory final : public arrow::ProxyMemoryPool {
 public:
  LimitedMemory() : ProxyMemoryPool(arrow::system_memory_pool()) {}

  void allow_for(std::uint64_t file_bytes);
  std::int64_t limit() const { return limit_; }
  // Arrow passes a refusal on in several ways, so whoever catches an error asks here what it was.
  bool has_refused() const { return has_refused_; }
  Diagnostic refusal() const;

  arrow::Status Allocate(std::int64_t size, std::int64_t alignment, std::uint8_t** out) override;
  arrow::Status Reallocate(std::int64_t old_size, std::int64_t new_size, std::int64_t alignment,
                           std::uint8_t** bytes) override;

 private:
  arrow::Status admit(std::int64_t more);

  std::int64_t limit_ = 0;
  std::atomic<bool> has_refused_ = false;
};

// Counts what one pass decodes, up to 4 GiB and 100,000 times the size of the file.
class ExpansionBudget {
 public:
  explicit ExpansionBudget(std::uint64_t file_bytes);
  // Throws Error past the limit. Any thread may call it.
  void spend(std::uint64_t bytes);
  // The same for so many values, which count one byte each.
  void check_count(std::int64_t values) const;

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace stratfold
