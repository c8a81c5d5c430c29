// Reads a column of numbers.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "csv/guess/head.hpp"
#include "csv/scanner.hpp"
#include "exact/number.hpp"
#include "rows/notes.hpp"

namespace stratfold {

class NumberColumn {
 public:
  NumberColumn(const TableRequest& request, Role role) : request_(&request), role_(role) {}

  void start_file(const Layout& layout) { layout_ = &layout; }
  // Returns whether any row has no number.
  bool read(Slices raw, std::size_t rows);

  // Valid until the next read.
  const Number* numbers() const { return numbers_.data(); }
  bool has_number(std::size_t row) const { return numbers_[row].scale >= 0; }

  // For a row without a number: the missing mark it holds, or else null and what is wrong with it.
  const std::string* missing_mark(std::size_t row) const { return marks_[row]; }
  std::string value(std::size_t row) const;
  std::string describe_fault(std::size_t row) const;

  const MarksSeen& marks_seen() const { return seen_; }

 private:
  bool read_unusual(std::size_t row);
  bool accept(std::size_t row);

  const TableRequest* request_;
  Role role_;
  const Layout* layout_ = nullptr;
  Slices raw_{};
  std::vector<Number> numbers_;
  std::vector<const std::string*> marks_;
  std::deque<Decimal> wide_numbers_;
  Decimal decimal_;
  std::string scratch_;
  MarksSeen seen_;
};

}  // namespace stratfold
