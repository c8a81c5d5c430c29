#include "table/columns/label_sets.hpp"

#include <algorithm>

#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"
#include "table/columns/written_list.hpp"

namespace stratfold {

bool SeparatedLabels::read(std::span<const Vector> fields, std::size_t rows) {
  raw_ = fields.front();
  judged_.assign(rows, {});
  starts_.assign(rows + 1, 0);
  pieces_.clear();
  oddities_.clear();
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
      judged_[row] = {decoded ? Verdict::foreign : Verdict::fatal, true};
    }
    if (const auto twice = std::adjacent_find(begin, end); twice != end && *twice < faulty)
      oddities_.push_back({&ColumnNotes::repeated_labels, row, labels_[*twice]});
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
  const bool is_list = is_list_field(raw);
  const std::string_view text = is_list ? list_items(raw) : layout_->value_of(raw, scratch_);
  const bool is_mark = !is_list && !text.empty() && options_.missing.in_text_column(text) &&
                       !(use_.listed && options_.labels && options_.labels->find(text));
  if (is_mark || is_surely_missing(raw)) {
    judged = {use_.if_missing == IfMissing::keep ? Verdict::good : Verdict::missing, true, true};
    return;
  }
  const std::vector<std::string>& signs = layout_->header_signs;
  judged.unusual = !is_list && (text.empty() || text.starts_with(utf8_bom) ||
                                (text.size() < 256 && !signs.empty() &&
                                 std::binary_search(signs.begin(), signs.end(), fold_case(text))));

  const auto take = [&](std::string_view label) { pieces_.push_back(label); };
  const SetSeparator& separator = *options_.set_separator;
  if (separator.in_lists && !is_list && !text.empty()) {
    const std::optional<std::string> items = parse_written_list(text);
    if (items && is_utf8(text)) return for_each_label(*items, true, separator, take);
    judged = {is_utf8(text) ? Verdict::bad : Verdict::fatal, true};
    return;
  }
  const std::size_t pieces_before = pieces_.size();
  for_each_label(text, is_list, separator, take);
  notes_.has_arrays |= is_list;
  if (is_list) return;
  const bool is_divided = pieces_.size() > pieces_before + 1;
  // (0, 5) may be one label, but then the separator would not divide it.
  const bool is_cut_tuple =
      is_divided && text.starts_with('(') && text.find(')') == text.size() - 1 && text.find(',') != text.npos;
  if (is_cut_tuple || is_written_list(text))
    oddities_.push_back({&ColumnNotes::written_lists, row, std::string(text)});
  if (is_divided)
    oddities_.push_back(
        {&ColumnNotes::divided_texts, row, notes_.divided_texts.count > 0 ? "" : std::string(text)});
}

void SeparatedLabels::note_places(const PlaceOfRow& place, std::size_t rows) {
  if (use_.is_judged) notes_.odd_sets_forgiven_among += rows;
  for (const auto& [kind, row, text] : oddities_) {
    Occurrences& seen = notes_.*kind;
    if (seen.count++ == 0) seen = {1, place(row), {quote(text)}};
  }
}

std::uint32_t SeparatedLabels::add(std::string_view spelling) {
  std::string label = to_nfc(spelling);
  const bool restricted = options_.labels && use_.listed;
  const std::string* listed = restricted ? find_listed(label, options_, notes_.respelt_label) : nullptr;
  if (!is_utf8(label) || (restricted && !listed)) {
    faults_.push_back(std::move(label));
    return faulty | next_id(faults_.size() - 1);
  }
  if (listed) label = *listed;
  const auto [entry, is_new] =
      forms_.emplace(merges_ ? options_.spelling.form(label) : label, next_id(labels_.size()));
  if (is_new) labels_.push_back(label);
  labels_[entry->second] = std::min(labels_[entry->second], label);
  return entry->second;
}

std::string_view SeparatedLabels::missing_text(std::size_t row) const {
  return is_surely_missing(raw_[row]) ? missing_spelling(raw_[row]) : layout_->value_of(raw_[row], scratch_);
}

Diagnostic SeparatedLabels::fault(std::size_t row) const {
  if (of(row).empty()) {
    const std::string_view text = layout_->value_of(raw_[row], scratch_);
    if (!is_utf8(text)) return diagnose_encoding(text, layout_->form);
    return {concat(quote(text), " is not a whole list of labels"),
            {"write it as ['a', 'b']", "give --multi the character between the labels"}};
  }
  for (const std::uint32_t id : of(row)) {
    if (id >= faulty && !is_utf8(faults_[id - faulty]))
      return diagnose_encoding(faults_[id - faulty], layout_->form);
  }
  return {options_.labels->describe_foreign(faults_[of(row).back() - faulty]), {"add it to the labels"}};
}

void HotLabels::start_file(std::span<const BoundField> fields) {
  fields_.assign(fields.begin(), fields.end());
  if (!labels_.empty()) return;
  for (const BoundField& field : fields) labels_.push_back(field.name());
}

bool HotLabels::read(std::span<const Vector> fields, std::size_t rows) {
  raw_.assign(fields.begin(), fields.end());
  judged_.assign(rows, {});
  starts_.assign(rows + 1, 0);
  masked_.assign(missing_ == Missing::masked ? rows * fields.size() : 0, false);
  ids_.clear();
  bool any_unusual = false;
  const bool usual_marks = options_.missing.is_default();
  for (std::size_t row = 0; row < rows; ++row) {
    std::size_t missing = 0;
    for (std::uint32_t column = 0; column < fields.size(); ++column) {
      const std::string_view raw = fields[column][row];
      if (raw == "0" || raw == "0.0" || raw == "False") continue;
      const Cell value = raw == absent_field         ? Cell::missing
                         : usual_marks && raw == "1" ? Cell::present
                                                     : cell(row, column);
      missing += value == Cell::missing;
      if (value == Cell::missing && missing_ == Missing::masked) masked_[row * fields.size() + column] = true;
      if (value == Cell::present) ids_.push_back(column);
      if (value == Cell::other) judged_[row] = {Verdict::bad, true};
    }
    if (missing_ == Missing::masked ? missing == fields.size()
                                    : missing_ == Missing::all_or_none && missing > 0) {
      const Verdict if_all = use_.if_missing == IfMissing::keep ? Verdict::good : Verdict::missing;
      judged_[row] = missing == fields.size() ? Judged{if_all, true, true} : Judged{Verdict::bad, true};
    }
    any_unusual |= judged_[row].unusual;
    starts_[row + 1] = static_cast<std::uint32_t>(ids_.size());
  }
  return any_unusual;
}

HotLabels::Cell HotLabels::cell(std::size_t row, std::size_t column) const {
  const std::string_view raw = raw_[column][row];
  const Layout& layout = *fields_[column].layout;
  const std::string_view text = layout.value_of(raw, scratch_);
  if (is_surely_missing(raw) || options_.missing.in_number_column(text)) return Cell::missing;
  if (const std::string word = lower_ascii(text); word == "true" || word == "false")
    return word == "true" ? Cell::present : Cell::absent;
  Decimal value;
  if (parse_decimal(text, layout.decimal_mark, value) != NumberFault::none) return Cell::other;
  if (value == Decimal()) return Cell::absent;
  if (options_.missing.equal_to(to_number(value))) return Cell::missing;
  return value == Decimal{false, "1", 0} ? Cell::present : Cell::other;
}

std::string_view HotLabels::missing_text(std::size_t row) const {
  const std::string_view raw = raw_.front()[row];
  return is_surely_missing(raw) ? missing_spelling(raw) : fields_.front().layout->value_of(raw, scratch_);
}

Diagnostic HotLabels::fault(std::size_t row) const {
  for (std::size_t column = 0; column < fields_.size(); ++column) {
    if (cell(row, column) != Cell::other) continue;
    return {
        concat("in ", fields_[column].describe(), ", ",
               quote(fields_[column].layout->value_of(raw_[column][row], scratch_)), " is neither 0 nor 1"),
        {concat("give ", use_.flag, " only columns of 0 and 1, or of false and true")}};
  }
  std::size_t column = 0;
  while (cell(row, column) != Cell::missing) ++column;
  return {
      concat("the ", use_.noun, " in ", fields_[column].describe(), " is missing, but not the row's others"),
      use_.missing_cures};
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
