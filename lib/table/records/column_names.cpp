#include "table/records/column_names.hpp"

#include <filesystem>

#include "base/text/unicode.hpp"
#include "table/records/records.hpp"

namespace stratfold {
namespace {

std::size_t column_number(std::string_view digits) {
  const std::size_t number = parse_count(digits).value_or(0);
  if (number == 0 || number > max_columns) {
    throw UsageError(concat("there is no column ", quote(digits)),
                     {"count from 1 to 1,000,000",
                      concat("write name:", printable(digits, 20), " for a column of that name")});
  }
  return number;
}

bool is_required_name(const ColumnRef& ref, const ColumnUse& use) {
  return ref.name && !ref.may_be_constant() && !use.is_optional;
}

// A % that starts no code stays.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto code =
        text[at] == '%' && at + 2 < text.size() ? parse_count(text.substr(at + 1, 2), 16) : std::nullopt;
    decoded += code ? static_cast<char>(*code) : text[at];
    at += code ? 2U : 0U;
  }
  return decoded;
}

}  // namespace

ColumnRef parse_column(std::string_view text) {
  if (text.starts_with("name:")) return {to_nfc(text.substr(5))};
  if (text == file_column_name) return {.name = std::string(text), .or_file = true};
  if (is_digits(text)) return {std::nullopt, column_number(text), column_number(text)};
  const std::vector<std::string_view> ends = split_at(text, '-');
  const auto is_end = [](std::string_view end) { return end.empty() || is_digits(end); };
  if (ends.size() != 2 || text == "-" || !is_end(ends[0]) || !is_end(ends[1])) return {to_nfc(text)};
  ColumnRef range{std::nullopt, ends[0].empty() ? 1 : column_number(ends[0]),
                  ends[1].empty() ? ColumnRef::open_end : column_number(ends[1])};
  if (range.first > range.last)
    throw UsageError(concat("the range ", quote(text), " runs backwards"), {"swap its ends"});
  return range;
}

std::vector<NameReading> readings_of(std::string_view name) {
  std::vector<NameReading> readings;
  const auto add = [&](std::string_view whole) {
    readings.push_back({whole});
    const std::size_t dot = whole.rfind('.');
    const auto part = std::ranges::find(time_part_names, whole.substr(dot + 1));
    if (dot != whole.npos && part != time_part_names.end())
      readings.push_back({whole.substr(0, dot), static_cast<TimePart>(part - time_part_names.begin())});
  };
  add(name);
  if (name.find('|') != name.npos) std::ranges::for_each(split_at(name, '|'), add);
  return readings;
}

bool FolderColumn::is_called(std::string_view other) const {
  return name == other || fold_case(name) == fold_case(trim(other));
}

std::vector<FolderColumn> folder_columns(const std::string& path) {
  std::vector<FolderColumn> columns;
  if (path.find('=') == path.npos) return columns;
  for (const std::filesystem::path& folder : std::filesystem::path(path).lexically_normal().parent_path()) {
    const std::string_view text = folder.native();
    const std::size_t sign = text.find('=');
    if (sign == 0 || sign == text.npos) continue;
    FolderColumn column{to_nfc(percent_decoded(text.substr(0, sign))),
                        percent_decoded(text.substr(sign + 1))};
    if (column.value == "__HIVE_DEFAULT_PARTITION__") column.value.reset();
    std::erase_if(columns, [&](const FolderColumn& outer) { return outer.is_called(column.name); });
    columns.push_back(std::move(column));
  }
  return columns;
}

std::optional<std::size_t> find_folder_column(std::span<const FolderColumn> columns, std::string_view name) {
  const auto found =
      std::ranges::find_if(columns, [&](const FolderColumn& column) { return column.is_called(name); });
  return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

bool names_columns(const std::vector<ColumnUse>& uses) {
  return std::ranges::any_of(uses, [](const ColumnUse& use) {
    return std::ranges::any_of(use.columns, [&](const ColumnRef& ref) { return is_required_name(ref, use); });
  });
}

bool gives_columns(const std::vector<ColumnUse>& uses) {
  return std::ranges::any_of(uses, [](const ColumnUse& use) {
    return !std::ranges::all_of(use.columns, &ColumnRef::may_be_constant);
  });
}

ColumnIndex::ColumnIndex(std::span<const std::string> names) : names_(names) {}

const std::vector<std::size_t>& ColumnIndex::find(std::string_view name) {
  if (exact_.empty()) {
    for (std::size_t i = 0; i < names_.size(); ++i) exact_[to_nfc(names_[i])].push_back(i);
  }
  if (const auto exact = exact_.find(std::string(name)); exact != exact_.end()) return exact->second;
  if (folded_.empty()) {
    for (std::size_t i = 0; i < names_.size(); ++i) folded_[fold_case(names_[i])].push_back(i);
  }
  return folded_[fold_case(trim(name))];
}

bool ColumnIndex::has(std::string_view name) {
  return std::ranges::any_of(readings_of(name),
                             [&](const NameReading& reading) { return !find(reading.column).empty(); });
}

std::vector<std::size_t> find_columns(const std::vector<std::string>& names, std::string_view name) {
  return ColumnIndex(names).find(name);
}

bool has_named_columns(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses) {
  ColumnIndex index(names);
  for (const ColumnUse& use : uses) {
    for (const ColumnRef& ref : use.columns) {
      if (is_required_name(ref, use) && !index.has(*ref.name)) return false;
    }
  }
  return true;
}

bool has_optional_column(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses) {
  ColumnIndex index(names);
  for (const ColumnUse& use : uses) {
    for (const ColumnRef& ref : use.columns) {
      if (ref.name && !is_required_name(ref, use) && index.has(*ref.name)) return true;
    }
  }
  return false;
}

bool same_names(std::span<const std::string> a, std::span<const std::string> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const std::string& x, const std::string& y) {
    return x == y || fold_case(x) == fold_case(y);
  });
}

}  // namespace stratfold
