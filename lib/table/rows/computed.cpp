#include "table/rows/computed.hpp"

#include "table/csv/format.hpp"

namespace stratfold {

ComputedLayouts::ComputedLayouts(const Selection& selection, const std::string& file) {
  others_.set_format(csv_format());
  others_.file = file;
  others_.dialect.quoting = Quoting::off;
  others_.has_header = true;
  file_name_ = others_;
  file_name_.is_file_name = true;
  file_name_.names = {std::string(file_column_name)};
  file_name_.width = 1;
  for (const ColumnUse& use : selection.uses) {
    first_refs_.push_back(others_.names.size());
    for (const ColumnRef& ref : use.columns) others_.names.push_back(ref.name.value_or(""));
  }
  others_.width = others_.names.size();
}

std::vector<ColumnSource> ComputedLayouts::sources_of(const Layout& layout) const {
  std::vector<ColumnSource> sources;
  sources.reserve(layout.binding.columns.size());
  for (const BoundColumn& column : layout.binding.columns) {
    BoundField field;
    if (column.origin == Origin::file_name) {
      field = {&file_name_, 0};
    } else if (column.origin == Origin::folder || column.part) {
      field = {&others_, first_refs_[column.use] + column.ref};
    } else if (column.origin == Origin::field) {
      field = {&layout, layout.binding.fields[column.index].column};
    }
    sources.push_back({column.use, sources.size(), field});
  }
  return sources;
}

Vector TimeParts::of(const Vector& times, std::size_t rows, std::vector<std::size_t>& bad_rows) {
  times_ = times;
  parts_.clear();
  const bool is_constant = times.kind() == Vector::Kind::constant;
  std::optional<std::string> part;
  for (std::size_t row = 0; row < rows; ++row) {
    if (row == 0 || times[row] != times[row - 1]) part = part_of(times[row]);
    if (row == 0 || !is_constant) parts_.push_back(part ? *part : absent_field);
    if (!part) bad_rows.push_back(row);
  }
  parts_.pad();
  return is_constant ? Vector::constant(parts_.slices()) : Vector::of_texts(parts_.slices());
}

std::optional<std::string> TimeParts::part_of(std::string_view raw) const {
  if (is_surely_missing(raw)) return std::string(raw);
  std::string scratch;
  const std::string_view value = layout_.value_of(raw, scratch);
  if (missing_.in_text_column(value)) return std::string(value);
  if (std::optional<std::string> part = part_of_time(value, part_)) return part;
  return missing_.in_number_column(value) ? std::optional<std::string>(absent_field) : std::nullopt;
}

std::optional<Diagnostic> TimeParts::fault(std::size_t row) const {
  if (part_of(times_[row])) return std::nullopt;
  std::string scratch;
  return {{concat(quote(layout_.value_of(times_[row], scratch)), " is no ISO 8601 time, and so has no ",
                  time_part_names[static_cast<std::size_t>(part_)]),
           {"write it as 2024-03-05 or 2024-03-05T14:30"}}};
}

}  // namespace stratfold
