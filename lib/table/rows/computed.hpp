// The columns that are no text of a file: @file, the columns of its folders, and the parts of times.
#pragma once

#include <span>
#include <vector>

#include "table/columns/column.hpp"

namespace stratfold {

// Names them, and says how their raw values are read, as a file's layout does for its own columns.
class ComputedLayouts {
 public:
  // Messages about the columns name `file`.
  ComputedLayouts(const Selection& selection, const std::string& file);

  // The columns of a file, as its batches will have them.
  std::vector<ColumnSource> sources_of(const Layout& layout) const;

 private:
  Layout file_name_;
  Layout others_;                        // has a column for each that the uses name
  std::vector<std::size_t> first_refs_;  // where each use's are
};

// One thread's maker of a vector of years, months or the like, from one of times.
class TimeParts {
 public:
  // The layout is that of the times. It and the marks must outlive this.
  TimeParts(TimePart part, const Layout& layout, const MissingMarks& missing)
      : part_(part), layout_(layout), missing_(missing) {}

  // Valid until the next call. Adds the rows that have neither a time nor a missing value to `bad_rows`.
  Vector of(const Vector& times, std::size_t rows, std::vector<std::size_t>& bad_rows);
  // For a row of the last call; nothing unless it was bad.
  std::optional<Diagnostic> fault(std::size_t row) const;

 private:
  // Its raw field; nothing if the row is bad.
  std::optional<std::string> part_of(std::string_view raw) const;

  TimePart part_;
  const Layout& layout_;
  const MissingMarks& missing_;
  Vector times_;
  SliceBuffer parts_;
};

}  // namespace stratfold
