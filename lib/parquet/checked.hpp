// Arrow returns its errors, and Parquet throws them. These throw Arrow's too.
#pragma once

#include <arrow/result.h>
#include <parquet/exception.h>

namespace stratfold {

inline void check(const arrow::Status& status) {
  if (!status.ok()) throw parquet::ParquetStatusException(status);
}

template <class Value>
Value checked(arrow::Result<Value> result) {
  check(result.status());
  return std::move(result).ValueUnsafe();
}

}  // namespace stratfold
