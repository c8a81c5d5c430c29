// Reads a column of numbers.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "base/exact/number.hpp"
#include "table/columns/column.hpp"
#include "table/lint/notes.hpp"

namespace stratfold {

// Which numbers a column may hold. Any other makes a bad row.
struct NumberRule {
  bool (*accepts)(const Number&) = nullptr;  // null for all
  std::string problem = {};                  // follows the value: "is negative"
  Cures cures = {};
  bool takes_truth_values = false;  // true and false, in any letter case, are 1 and 0
  bool has_numeric_marks = true;    // else a number in --na is a value like any other
};

class NumberColumn : public Column {
 public:
  static constexpr ColumnUse::Type type = ColumnUse::Type::number;
  static constexpr bool column_each = true;

  NumberColumn(const ValueOptions& options, const ColumnUse& use, NumberRule rule = {})
      : options_(&options), use_(use), rule_(std::move(rule)) {
    if (!rule_.has_numeric_marks && options.missing.has_numbers())
      own_marks_ = options.missing.without_numbers();
  }

  // Valid until the next batch.
  const Number* numbers() const { return numbers_.data(); }
  bool has_number(std::size_t row) const { return numbers_[row].scale >= 0; }
  std::string value(std::size_t row) const;

  void start_file(std::span<const BoundField> fields) override;
  bool read(std::span<const Vector> fields, std::size_t rows) override;
  void note_places(const PlaceOfRow& place, std::size_t rows) override;
  std::optional<ColumnNotes> notes() const override { return {{.marks = seen_, .points = first_point_}}; }
  bool is_unusual(std::size_t row) const override { return !has_number(row); }
  bool notices_strays() const override;
  Verdict verdict(std::size_t row) const override;
  std::string_view missing_text(std::size_t row) const override;
  Diagnostic fault(std::size_t row) const override;

 private:
  // These two return whether every row has a number.
  bool read_texts(std::size_t rows);
  bool read_decimals(std::size_t rows);
  bool read_unusual(std::size_t row);
  bool accept(std::size_t row);
  void note_scales(std::size_t rows);
  const MissingMarks& missing() const { return own_marks_ ? *own_marks_ : options_->missing; }

  const ValueOptions* options_;
  const ColumnUse& use_;
  NumberRule rule_;
  std::optional<MissingMarks> own_marks_;
  BoundField field_{};
  const Layout* layout_ = nullptr;
  Vector::Storage storage_;
  Vector raw_;
  std::vector<Number> numbers_;
  std::vector<const std::string*> marks_;
  std::deque<Decimal> wide_numbers_;
  Decimal decimal_;
  std::string scratch_;
  MarksSeen seen_;
  Occurrences first_point_;
};

}  // namespace stratfold
