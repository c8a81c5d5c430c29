// Decodes a column of times, or several columns that make one, a batch at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "split/calendar/time_format.hpp"
#include "table/columns/column.hpp"

namespace stratfold {

class TimeColumn final : public Column {
 public:
  static constexpr ColumnUse::Type type = ColumnUse::Type::time;
  static constexpr bool column_each = false;

  TimeColumn(const ValueOptions& options, const ColumnUse& use, std::optional<TimeFormat> format,
             bool is_local)
      : missing_(options.missing),
        keeps_missing_(use.if_missing == IfMissing::keep),
        is_local_(is_local),
        format_(std::move(format)) {}

  // A row without a time has the reading none.
  const Stamp* stamps() const { return stamps_.data(); }
  // Its fields' values, joined by spaces.
  std::string text(std::size_t row) const;

  void start_file(std::span<const BoundField> fields) override {
    sources_.assign(fields.begin(), fields.end());
    layout_ = fields.front().layout;
  }
  bool read(std::span<const Vector> fields, std::size_t rows) override;
  bool is_unusual(std::size_t row) const override { return stamps_[row].shape.reading == Reading::none; }
  bool notices_strays() const override { return true; }
  Verdict verdict(std::size_t row) const override;
  std::string_view missing_text(std::size_t row) const override { return *find_missing_text(row); }
  Diagnostic fault(std::size_t row) const override;

 private:
  Stamp stamp_of(std::string_view text) const {
    return format_ ? format_->read(text) : read_stamp(text, layout_->decimal_mark);
  }
  std::optional<std::string_view> find_missing_text(std::size_t row) const;

  const MissingMarks& missing_;
  bool keeps_missing_;
  bool is_local_;  // each time is read on its own clock
  std::optional<TimeFormat> format_;
  std::vector<BoundField> sources_;
  const Layout* layout_ = nullptr;  // of the first
  std::vector<Vector> fields_;
  std::vector<Stamp> stamps_;
  mutable std::string scratch_;
};

}  // namespace stratfold
