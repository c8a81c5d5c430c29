#include "rows/rows.hpp"

#include "text/unicode.hpp"

namespace stratfold {
namespace {

using Verdict = TextColumn::Verdict;

}  // namespace

void Rows::start_file(const Layout& layout, std::size_t file) {
  if (!layout_) {
    for (const Field& field : layout.fields) {
      if (field.number) {
        number_fields_.push_back(field);
        numbers_.emplace_back(request_, field.role);
      } else if (field.role != Role::identity) {
        text_fields_.push_back(field);
        keys_.add_column({request_, field.role});
      }
    }
  }
  layout_ = &layout;
  file_ = file;
  last_row_.reset();

  std::vector<std::size_t> positions;
  for (const Field& field : text_fields_) {
    keys_.column(positions.size()).start_file(layout);
    positions.push_back(layout.position_of(field));
  }
  check_every_row_ = text_fields_.empty();
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    numbers_[i].start_file(layout);
    positions.push_back(layout.position_of(number_fields_[i]));
    Decimal value;
    const std::string& name = layout.names[number_fields_[i].column];
    if (!layout.has_header || parse_decimal(name, layout.decimal_mark, value) != NumberFault::none)
      check_every_row_ = false;
  }
  const std::size_t first_identity = positions.size();
  for (const Field& field : layout.fields) {
    if (field.role == Role::identity) positions.push_back(layout.position_of(field));
  }
  identities_.start_file(layout, first_identity, positions.size());
  needed_width_ = positions.empty() ? 0 : *std::max_element(positions.begin(), positions.end()) + 1;
  scanner_.emplace(layout.dialect, layout.width, std::move(positions), request_.tuning.kernel);
  later_header_.emplace(layout);
}

bool Rows::next() {
  if (!scanner_->next()) return false;
  bool unusual = keys_.read(*scanner_);
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    unusual |= numbers_[i].read(scanner_->column(text_fields_.size() + i), size());
  }
  unusual |= identities_.read(*scanner_);
  all_full_ = true;
  if (unusual || check_every_row_ || !scanner_->all_regular()) {
    uses_.resize(size());
    for (std::size_t row = 0; row < size(); ++row) {
      uses_[row] = is_unusual(row) ? settle(row) : Use::full;
      all_full_ &= uses_[row] == Use::full;
      notes_.idle_rows += uses_[row] == Use::idle || uses_[row] == Use::unlabelled;
    }
  }
  note_last_row();
  return true;
}

bool Rows::is_unusual(std::size_t row) const {
  bool unusual = check_every_row_ || scanner_->field_count(row) != layout_->width;
  for (std::size_t i = 0; i < text_fields_.size(); ++i) unusual |= keys_.is_unusual(i, row);
  for (const NumberColumn& column : numbers_) unusual |= !column.has_number(row);
  return unusual || (identities_.identities() && identities_.identities()[row].not_utf8);
}

Use Rows::settle(std::size_t row) {
  const std::string_view record = scanner_->record_text(row);
  if (is_blank_record(record, layout_->dialect)) return Use::dropped;
  const LaterHeader::Kind header = later_header_->kind_of(record);
  if (header == LaterHeader::Kind::repeated) {
    notes_.repeated_headers.merge({1, scanner_->place(row), {}});
    return Use::dropped;
  }
  if (header == LaterHeader::Kind::reordered) {
    throw RowError(scanner_->place(row),
                   "the header recurs with its names in another order, so the rows below would be misread; "
                   "put the columns in one order before joining the files");
  }
  const bool bare = is_bare_record(record, layout_->dialect);
  const bool fits = bare || has_right_width(row);
  if (request_.adds_column && scanner_->field_count(row) > layout_->width && (fits || request_.skip_bad)) {
    throw error(row,
                concat("the row has ", scanner_->field_count(row), " fields, not ", layout_->width,
                       ", so a new column would not line up; write a file per part with -o, or use --only"));
  }
  if (bare) return Use::idle;
  if (!fits) return reject(row, describe_width(row));
  check_encoding(row);
  if (const auto use = settle_missing(row)) return *use;
  if (const auto what = find_bad_value(row)) return reject(row, *what);
  return Use::full;
}

bool Rows::has_right_width(std::size_t row) const {
  const std::size_t count = scanner_->field_count(row);
  if (count == layout_->width || (request_.ragged && count >= needed_width_)) return true;
  if (count != layout_->width + 1 || !layout_->has_header) return false;
  Record record;
  std::string scratch;
  parse_record(scanner_->record_text(row), 0, layout_->dialect, record);
  return field_value(record.fields.back(), layout_->dialect.quoting, scratch).empty();
}

std::string Rows::describe_width(std::size_t row) const {
  const std::size_t count = scanner_->field_count(row);
  const std::string what = concat("the row has ", count_of(count, "field"), ", but ");
  if (request_.ragged) return concat(what, "the columns in use need ", needed_width_, "; fix the row");
  if (scanner_->record_text(row).starts_with("```")) return "this is a Markdown fence, not a row; remove it";
  if (request_.row_names) {
    return concat(what, "a row name and the header make ", layout_->width,
                  "; fix the row, or drop --row-names");
  }
  std::string cure = count >= needed_width_ ? "fix the row, or pass --ragged" : "fix the row";
  if (layout_->has_header && count == layout_->width + 1) {
    cure = "pass --row-names if each row starts with its name, as R writes them, or else " + cure;
  }
  if (count > layout_->width && !names_columns(request_.uses))
    cure = "pass --skip N if titles come first, or else " + cure;
  return concat(what, layout_->has_header ? "the header has " : "the table has ", layout_->width, "; ", cure);
}

void Rows::check_encoding(std::size_t row) const {
  const auto check = [&](const std::string& value) {
    if (!is_utf8(value)) throw RowError(scanner_->place(row), describe_wrong_encoding(value, layout_->form));
  };
  for (std::size_t i = 0; i < text_fields_.size(); ++i) {
    if (verdict(i, row) == Verdict::not_utf8) check(text_value(i, row));
  }
  for (const NumberColumn& column : numbers_) {
    if (!column.has_number(row) && !column.missing_mark(row)) check(column.value(row));
  }
  if (identities_.identities() && identities_.identities()[row].not_utf8) {
    for (const std::string& value : identities_.values(scanner_->record_text(row))) check(value);
  }
}

std::optional<Use> Rows::settle_missing(std::size_t row) {
  // A line of uniq -c stands for as many rows as its count says, and is bad without one.
  std::uint64_t rows = 1;
  if (layout_->dialect.separation == Separation::counted) {
    if (!numbers_.front().has_number(row)) return std::nullopt;
    rows = parse_count(numbers_.front().value(row)).value_or(1);
  }
  const auto set_aside = [&](Role role, std::string_view mark) {
    const auto counted = notes_.missing.find(mark);
    (counted != notes_.missing.end() ? counted->second : notes_.missing[std::string(mark)]) += rows;
    return role == Role::actual ? Use::unknown : role == Role::label ? Use::unlabelled : Use::idle;
  };
  const auto may_be_missing = [](Role role) { return role != Role::predicted && role != Role::weight; };
  for (std::size_t i = 0; i < text_fields_.size(); ++i) {
    const Role role = text_fields_[i].role;
    if (verdict(i, row) != Verdict::missing || !may_be_missing(role)) continue;
    return set_aside(role, *missing_mark(keys_.column(i).values()[keys_.value_id(i, row)]));
  }
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    const Role role = number_fields_[i].role;
    if (numbers_[i].has_number(row) || !numbers_[i].missing_mark(row) || !may_be_missing(role)) continue;
    return set_aside(role, *numbers_[i].missing_mark(row));
  }
  return std::nullopt;
}

std::optional<std::string> Rows::find_bad_value(std::size_t row) const {
  const auto describe_missing = [&](const Field& field) {
    return field.role == Role::weight ? concat("the weight in ", name_of(field), " is missing; fill it in")
                                      : concat("the prediction in ", name_of(field),
                                               " is missing beside a known actual; fill it in");
  };
  if (layout_->dialect.separation == Separation::counted && !numbers_.front().has_number(row)) {
    return concat(quote(numbers_.front().value(row)),
                  " is not a count; drop --uniq-c if the input is not from uniq -c");
  }
  for (std::size_t i = 0; i < text_fields_.size(); ++i) {
    if (verdict(i, row) == Verdict::missing) return describe_missing(text_fields_[i]);
    if (verdict(i, row) == Verdict::foreign) {
      return request_.labels->describe_foreign(text_value(i, row)) + "; add it to --labels or to --na";
    }
  }
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    if (numbers_[i].has_number(row)) continue;
    if (numbers_[i].missing_mark(row)) return describe_missing(number_fields_[i]);
    return concat("in ", name_of(number_fields_[i]), ", ", numbers_[i].describe_fault(row));
  }
  return std::nullopt;
}

Use Rows::reject(std::size_t row, const std::string& what) {
  if (!request_.skip_bad) throw error(row, what + " (--skip-bad skips such rows)");
  if (notes_.skipped.count++ == 0) {
    notes_.skipped.first = scanner_->place(row);
    notes_.skipped.what = what;
  }
  return Use::idle;
}

void Rows::note_last_row() {
  for (std::size_t row = size(); row-- > 0;) {
    const std::string_view record = scanner_->record_text(row);
    if (use(row) == Use::dropped || (use(row) == Use::idle && is_bare_record(record, layout_->dialect)))
      continue;
    if (!last_row_) last_row_.emplace();
    last_row_->place = scanner_->place(row);
    last_row_->text = record.substr(0, record.size() < 65536 ? record.size() : 0);
    return;
  }
}

Notes Rows::notes() const {
  Notes notes = notes_;
  for (const NumberColumn& column : numbers_) {
    notes.decimal_marks.push_back(column.marks_seen());
  }
  return notes;
}

Verdict Rows::verdict(std::size_t column, std::size_t row) const {
  return keys_.column(column).verdict(keys_.value_id(column, row));
}

std::string Rows::text_value(std::size_t column, std::size_t row) const {
  return key_values(keys_.column(column).values()[keys_.value_id(column, row)]).front();
}

std::string Rows::name_of(const Field& field) const {
  return layout_->has_header ? "column " + quote(layout_->names[field.column])
                             : concat("column ", field.column + 1);
}

RowError Rows::error(std::size_t row, const std::string& what) const {
  return {scanner_->place(row), what, scanner_->record_text(row)};
}

}  // namespace stratfold
