#include "parquet/limits.hpp"

#include <algorithm>

namespace stratfold {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;

[[noreturn]] void refuse_expansion() {
  throw Error("this Parquet file expands past the limit of 4 GiB and 100,000 times its size",
              {"if you trust it, write it again without compression or dictionaries"});
}

}  // namespace

void LimitedMemory::allow_for(std::uint64_t file_bytes) {
  limit_ = std::max(limit_, static_cast<std::int64_t>(512 * mebibyte + 16 * file_bytes));
}

Diagnostic LimitedMemory::refusal() const {
  return {"this Parquet file expands in memory past the limit of 512 MiB and 16 times its size",
          {"if you trust it, write it again without compression or dictionaries"}};
}

arrow::Status LimitedMemory::admit(std::int64_t more) {
  if (more <= limit_ - bytes_allocated()) return arrow::Status::OK();
  has_refused_ = true;
  return arrow::Status::OutOfMemory("past the limit");
}

arrow::Status LimitedMemory::Allocate(std::int64_t size, std::int64_t alignment, std::uint8_t** out) {
  const arrow::Status status = admit(size);
  return status.ok() ? ProxyMemoryPool::Allocate(size, alignment, out) : status;
}

arrow::Status LimitedMemory::Reallocate(std::int64_t old_size, std::int64_t new_size, std::int64_t alignment,
                                        std::uint8_t** bytes) {
  const arrow::Status status = admit(new_size - old_size);
  return status.ok() ? ProxyMemoryPool::Reallocate(old_size, new_size, alignment, bytes) : status;
}

ExpansionBudget::ExpansionBudget(std::uint64_t file_bytes) : limit_(4096 * mebibyte + 100'000 * file_bytes) {}

void ExpansionBudget::spend(std::uint64_t bytes) {
  spent_ += bytes;
  if (spent_ > limit_) refuse_expansion();
}

void ExpansionBudget::check_count(std::int64_t values) const {
  if (static_cast<std::uint64_t>(values) > limit_) refuse_expansion();
}

}  // namespace stratfold
