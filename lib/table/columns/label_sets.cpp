#include "table/columns/label_sets.hpp"

#include <algorithm>

#include "base/text/unicode.hpp"

namespace stratfold {

bool SeparatedLabels::read(std::span<const Slices> fields, std::size_t rows) {
  raw_ = fields.front();
  judged_.assign(rows, {});
  starts_.assign(rows + 1, 0);
  pieces_.clear();
  written_list_.reset();
  for (std::size_t row = 0; row < rows; ++row) {
    cut(row);
    starts_[row + 1] = static_cast<std::uint32_t>(pieces_.size());
  }
  pieces_.pad();
  ids_.resize(pieces_.size());
  spellings_.find_all(pieces_.slices(), std::span(ids_), [this](std::string_view text) { return add(text); });

  bool any_unusual = false;
  auto kept = ids_.begin();
  auto begin = ids_.begin();
  for (std::size_t row = 0; row < rows; ++row) {
    const auto end = ids_.begin() + starts_[row + 1];
    std::sort(begin, end);
    if (begin != end && end[-1] >= faulty) {
      const bool decoded = std::all_of(
          begin, end, [&](std::uint32_t id) { return id < faulty || is_utf8(faults_[id - faulty]); });
      judged_[row] = {decoded ? Verdict::bad : Verdict::fatal, true};
    }
    for (const auto last = std::unique(begin, end); begin != last;) *kept++ = *begin++;
    begin = end;
    starts_[row + 1] = static_cast<std::uint32_t>(kept - ids_.begin());
    any_unusual |= judged_[row].unusual;
  }
  return any_unusual;
}

void SeparatedLabels::cut(std::size_t row) {
  const std::string_view raw = raw_[row];
  Judged& judged = judged_[row];
  const bool is_list = raw.starts_with(list_start);
  std::string_view text = is_list ? raw.substr(list_start.size()) : layout_->value_of(raw, scratch_);
  const bool is_mark = !is_list && !text.empty() && request_.missing.in_text_column(text) &&
                       !(use_.listed && request_.labels && request_.labels->find(text));
  if (is_mark || is_surely_missing(raw)) {
    judged = {use_.if_missing == IfMissing::keep ? Verdict::good : Verdict::missing, true, true};
    return;
  }
  const std::vector<std::string>& signs = layout_->header_signs;
  judged.unusual = !is_list && (text.empty() || text.starts_with(utf8_bom) ||
                                (text.size() < 256 && !signs.empty() &&
                                 std::binary_search(signs.begin(), signs.end(), fold_case(text))));

  if (!is_list && !written_list_ && is_written_list(text)) written_list_.emplace(row, text);

  const Delimiter& separator = *request_.set_separator;
  const bool blanks = !is_list && separator.separation == Separation::blanks;
  const std::string_view between = is_list  ? std::string_view(&item_end, 1)
                                   : blanks ? " "
                                            : std::string_view(separator.character);
  while (!text.empty()) {
    const std::size_t end = std::min(blanks ? text.find_first_of(" \t") : text.find(between), text.size());
    if (const std::string_view label = trim(text.substr(0, end)); !label.empty()) pieces_.push_back(label);
    text.remove_prefix(std::min(end + between.size(), text.size()));
  }
}

std::uint32_t SeparatedLabels::add(std::string_view spelling) {
  std::string label = to_nfc(spelling);
  const bool restricted = request_.labels && use_.listed;
  const std::string* listed = restricted ? request_.labels->find(label) : nullptr;
  if (!is_utf8(label) || (restricted && !listed)) {
    faults_.push_back(std::move(label));
    return faulty | next_id(faults_.size() - 1);
  }
  if (listed) label = *listed;
  const auto [entry, is_new] =
      forms_.emplace(merges_ ? request_.spelling.form(label) : label, next_id(labels_.size()));
  if (is_new) labels_.push_back(label);
  labels_[entry->second] = std::min(labels_[entry->second], label);
  return entry->second;
}

std::string_view SeparatedLabels::mark(std::size_t row) const {
  return is_surely_missing(raw_[row]) ? raw_[row].substr(1) : layout_->value_of(raw_[row], scratch_);
}

Diagnostic SeparatedLabels::fault(std::size_t row) const {
  for (const std::uint32_t id : of(row)) {
    if (id >= faulty && !is_utf8(faults_[id - faulty]))
      return diagnose_encoding(faults_[id - faulty], layout_->form);
  }
  return {request_.labels->describe_foreign(faults_[of(row).back() - faulty]), {"add it to the labels"}};
}

void HotLabels::start_file(std::span<const BoundField> fields) {
  fields_.assign(fields.begin(), fields.end());
  if (!labels_.empty()) return;
  for (const BoundField& field : fields) labels_.push_back(field.name());
}

bool HotLabels::read(std::span<const Slices> fields, std::size_t rows) {
  raw_.assign(fields.begin(), fields.end());
  judged_.assign(rows, {});
  starts_.assign(rows + 1, 0);
  ids_.clear();
  bool any_unusual = false;
  const bool usual_marks = request_.missing.is_default();
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < fields.size(); ++column) {
      const std::string_view raw = fields[column][row];
      if (raw == "0" || raw == "0.0" || raw == "False") continue;
      const std::optional<bool> present = usual_marks && raw == "1" ? true : is_present(row, column);
      if (present == true) ids_.push_back(column);
      if (!present) judged_[row] = {Verdict::bad, true};
    }
    any_unusual |= judged_[row].unusual;
    starts_[row + 1] = static_cast<std::uint32_t>(ids_.size());
  }
  return any_unusual;
}

std::optional<bool> HotLabels::is_present(std::size_t row, std::size_t column) const {
  const std::string_view raw = raw_[column][row];
  const Layout& layout = *fields_[column].layout;
  const std::string_view text = layout.value_of(raw, scratch_);
  if (is_surely_missing(raw) || request_.missing.in_number_column(text)) return false;
  if (const std::string word = lower_ascii(text); word == "true" || word == "false") return word == "true";
  Decimal value;
  if (parse_decimal(text, layout.decimal_mark, value) != NumberFault::none) return std::nullopt;
  if (value == Decimal() || request_.missing.equal_to(to_number(value))) return false;
  return value == Decimal{false, "1", 0} ? std::optional(true) : std::nullopt;
}

Diagnostic HotLabels::fault(std::size_t row) const {
  std::size_t column = 0;
  while (is_present(row, column).has_value()) ++column;
  return {concat("in ", fields_[column].describe(), ", ",
                 quote(fields_[column].layout->value_of(raw_[column][row], scratch_)), " is neither 0 nor 1"),
          {"give -c only columns of 0 and 1, or of false and true"}};
}

std::vector<std::string> distinct_label_names(std::span<const BoundField> fields) {
  std::vector<std::string> names;
  for (const BoundField& field : fields) names.push_back(field.name());
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    throw Error(fields.front().layout->file, 0,
                concat("the label ", quote(*twice), " is among the columns twice"), {"give -c each once"});
  }
  return names;
}

}  // namespace stratfold
