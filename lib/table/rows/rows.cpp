#include "table/rows/rows.hpp"

#include <algorithm>

#include "table/csv/record_parser.hpp"
#include "table/join/join.hpp"

namespace stratfold {

Rows::Rows(const TableRequest& request) : request_(request) {}
Rows::~Rows() = default;

void Rows::make_columns() {
  std::size_t source = 0;
  for (std::size_t index = 0; index < request_.uses.size(); ++index) {
    const ColumnUse& use = request_.uses[index];
    first_columns_.push_back(columns_.size());
    for (; source < sources_.size() && sources_[source].use == index; ++source) {
      if (use.column_each || columns_.size() == first_columns_.back() ||
          (use.by_model && sources_[source].file != sources_[source - 1].file))
        columns_.push_back({use.make(request_, use), &use, source, 0});
      ++columns_.back().sources;
      if (use.in_key && use.type == ColumnUse::Type::text)
        keys_.add_column(static_cast<const TextColumn&>(*columns_.back().column));
    }
  }
  first_columns_.push_back(columns_.size());
}

void Rows::start_file(const Layout& layout, std::size_t file, std::unique_ptr<Records> records,
                      std::span<const ColumnSource> sources,
                      std::vector<std::unique_ptr<Partners>> partners) {
  sources_.assign(sources.begin(), sources.end());
  raw_.resize(sources.size());
  if (!layout_) make_columns();
  layout_ = &layout;
  file_ = file;
  last_row_.reset();
  records_ = std::move(records);
  partners_ = std::move(partners);

  std::vector<BoundField> fields;
  fields.reserve(sources.size());
  for (const ColumnSource& source : sources) fields.push_back(source.field);
  check_every_row_ = layout.is_delimited();
  for (const Reader& reader : columns_) {
    reader.column->start_file(std::span(fields).subspan(reader.first_source, reader.sources));
    const ColumnSource& source = sources[reader.first_source];
    if (source.file == 0 && !source.constant && reader.column->notices_strays()) check_every_row_ = false;
  }
}

void Rows::start_chunk(const Chunk& chunk, std::uint32_t number, std::uint64_t rows_before) {
  records_->start(chunk, number);
  next_number_ = rows_before;
}

bool Rows::next() {
  if (!records_->next()) return false;
  size_ = records_->size();
  bool all_regular = records_->all_regular();
  for (const auto& partners : partners_) all_regular &= !partners->match(*records_);
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const ColumnSource& source = sources_[i];
    raw_[i] = source.constant    ? source.constant->slices(0, 0)
              : source.file == 0 ? records_->field(source.index)
                                 : partners_[source.file - 1]->field(source.index);
  }
  unusual_columns_.clear();
  for (const Reader& reader : columns_) {
    if (reader.column->read(std::span(raw_).subspan(reader.first_source, reader.sources), size_))
      unusual_columns_.push_back(&reader);
    reader.column->note_places(*records_);
  }
  keys_.read(size_);

  all_full_ = true;
  if (!unusual_columns_.empty() || check_every_row_ || !all_regular) {
    uses_.resize(size_);
    for (std::size_t row = 0; row < size_; ++row) {
      uses_[row] = check_every_row_ || is_unusual(row, all_regular) ? settle(row) : Use::full;
      all_full_ &= uses_[row] == Use::full;
      notes_.idle_rows += uses_[row] == Use::idle || uses_[row] == Use::unlabelled;
    }
  }
  note_last_row();
  note_absent_keys();
  if (request_.numbers_rows) number_rows();
  return true;
}

void Rows::number_rows() {
  first_number_ = next_number_;
  if (all_full_) {
    next_number_ += size_;
    return;
  }
  numbers_.resize(size_);
  for (std::size_t row = 0; row < size_; ++row) {
    numbers_[row] = next_number_;
    next_number_ += uses_[row] != Use::dropped;
  }
}

bool Rows::is_unusual(std::size_t row, bool all_regular) const {
  for (const Reader* reader : unusual_columns_) {
    if (reader->column->is_unusual(row)) return true;
  }
  return !all_regular && (!records_->is_regular(row) ||
                          std::any_of(partners_.begin(), partners_.end(),
                                      [&](const auto& partners) { return partners->fault(row); }));
}

Use Rows::settle(std::size_t row) {
  switch (records_->shape(row)) {
    case Shape::header:
      notes_.repeated_headers.merge({1, records_->place(row), {}});
      return Use::dropped;
    case Shape::blank:
      return Use::dropped;
    case Shape::bare:
      return Use::idle;
    case Shape::bad:
      return reject(row, records_->fault(row));
    case Shape::sound:
      break;
  }
  for (const auto& partners : partners_) {
    const Diagnostic* const what = partners->fault(row);
    if (!what) continue;
    notes_.skipped_for_judged.merge({1, records_->place(row), *what});
    return reject(row, *what);
  }
  const Use use = settle_values(row);
  if (partners_.empty() || partners_[0]->is_matched(row) || use == Use::idle) return use;
  const ColumnSource* const borrowed = borrowed_source();
  if (!borrowed) return use;
  if (use != Use::full) return Use::idle;
  return reject_unmatched(row, 0, [&] {
    Diagnostic what = partners_[0]->locate({}, row);
    what.problem += concat(", and so no value in ", borrowed->field.describe());
    return what;
  });
}

// A group or a fold that is in the joined file is unknown for a row without a partner.
const ColumnSource* Rows::borrowed_source() const {
  const auto borrowed = std::ranges::find_if(sources_, [&](const ColumnSource& source) {
    return source.file > 0 && request_.uses[source.use].file == 0 && !request_.uses[source.use].by_model;
  });
  return borrowed == sources_.end() ? nullptr : &*borrowed;
}

// A fatal value stops the run. Otherwise a missing value that sets the row aside excuses any bad one in it.
Use Rows::settle_values(std::size_t row) {
  const Reader* aside = nullptr;
  const Reader* bad = nullptr;
  for (const Reader* reader : unusual_columns_) {
    const Verdict verdict = reader->column->verdict(row);
    if (verdict == Verdict::fatal) throw RowError(records_->place(row), fault(*reader, row));
    if (verdict == Verdict::good) continue;
    const Reader*& first =
        verdict == Verdict::missing && reader->use->if_missing != IfMissing::bad ? aside : bad;
    if (!first) first = reader;
  }

  // A line of uniq -c stands for as many rows as its count says, and is bad without one.
  std::uint64_t rows = 1;
  if (layout_->dialect.separation == Separation::counted && (aside || bad)) {
    const auto& counts = static_cast<const NumberColumn&>(*columns_.back().column);
    if (!counts.has_number(row))
      return reject(row, {concat(quote(counts.value(row)), " is not a count"),
                          {"drop --uniq-c if the input is not from uniq -c"}});
    rows = parse_count(counts.value(row)).value_or(1);
  }
  if (!aside) return bad ? reject_value(*bad, row) : Use::full;

  const std::string_view mark = aside->column->missing_text(row);
  const auto counted = notes_.missing.find(mark);
  (counted != notes_.missing.end() ? counted->second : notes_.missing[std::string(mark)]) += rows;
  const IfMissing effect = aside->use->if_missing;
  return effect == IfMissing::unknown      ? Use::unknown
         : effect == IfMissing::unlabelled ? Use::unlabelled
                                           : Use::idle;
}

Diagnostic Rows::fault(const Reader& reader, std::size_t row) const {
  const ColumnSource& source = sources_[reader.first_source];
  const ColumnUse& use = *reader.use;
  Diagnostic what = reader.column->verdict(row) != Verdict::missing
                        ? reader.column->fault(row)
                        : source.field.unknown_member().value_or(Diagnostic{
                              concat("the ", use.noun, " in ", source.field.describe(), " is missing"),
                              use.missing_cures.empty() ? Cures{"fill it in"} : use.missing_cures});
  return source.file == 0 ? what : partners_[source.file - 1]->locate(std::move(what), row);
}

Use Rows::reject(std::size_t row, Diagnostic what, Skipping cure) {
  notes_.reject(std::move(what), records_->place(row), records_->text(row), request_.skip_bad, cure);
  return Use::idle;
}

Use Rows::reject_value(const Reader& reader, std::size_t row) {
  const std::size_t file = sources_[reader.first_source].file;
  if (file > 0 && !partners_[file - 1]->is_matched(row))
    return reject_unmatched(row, file - 1, [&] { return fault(reader, row); });
  const Verdict verdict = reader.column->verdict(row);
  const bool flatters = verdict == Verdict::foreign || (verdict == Verdict::missing && reader.use->is_judged);
  Diagnostic what = fault(reader, row);
  if (reader.use->is_judged) notes_.skipped_for_judged.merge({1, records_->place(row), what});
  return reject(row, std::move(what), flatters ? Skipping::not_offered : Skipping::offered);
}

Use Rows::reject_unmatched(std::size_t row, std::size_t join, const std::function<Diagnostic()>& diagnose) {
  if (request_.skip_bad) {
    Diagnostic what = diagnose();
    notes_.skipped_for_judged.merge({1, records_->place(row), what});
    return reject(row, std::move(what));
  }
  if (!unmatched_.first()) {
    std::optional<std::string> group;
    if (keys_.columns() > 0 && !borrowed_source()) keys_.append_key(keys_.ids()[row], group.emplace());
    unmatched_.set_first({RowError(records_->place(row), diagnose()), join, std::move(group)});
  }
  return Use::idle;
}

void Rows::note_last_row() {
  for (std::size_t row = size_; row-- > 0;) {
    const std::string_view record = records_->text(row);
    if (use(row) == Use::dropped || (use(row) == Use::idle && is_bare_record(record, layout_->dialect)))
      continue;
    if (!last_row_) last_row_.emplace();
    last_row_->place = records_->place(row);
    last_row_->text = record.substr(0, record.size() < 65536 ? record.size() : 0);
    return;
  }
}

void Rows::note_absent_keys() {
  notes_.absent_keys.resize(partners_.size());
  for (std::size_t join = 0; join < partners_.size(); ++join) {
    const Partners& partners = *partners_[join];
    const bool all_matched = partners.all_matched();
    if (keys_.columns() > 0 && !request_.join_keys.empty())
      unmatched_.note_groups(join, keys_, size_,
                             [&](std::size_t row) { return all_matched || partners.is_matched(row); });
    if (all_matched) continue;
    for (std::size_t row = 0; row < size_; ++row)
      notes_.absent_keys[join] += use(row) == Use::full && !partners_[join]->is_matched(row);
  }
}

void Rows::end_reading() {
  for (const Reader& reader : columns_) reader.column->end_reading();
  keys_.end_reading();
}

Digest Rows::whole_row(std::string_view record) const {
  return digest_of_row(records_->all_fields(record), *layout_, scratch_);
}

std::vector<std::string> Rows::key_of(Handle<IdentityColumn> handle, std::string_view record) const {
  const std::vector<std::string_view>& raw = records_->fields_in_use(record);
  std::vector<std::string> values;
  for (const ColumnSource& source : sources_) {
    if (source.use != handle.use || source.file != 0) continue;
    values.emplace_back(normal_value(source.constant ? source.constant->slices()[0] : raw[source.index],
                                     *source.field.layout, scratch_));
  }
  return values;
}

Notes Rows::notes() const {
  Notes notes = notes_;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    if (std::optional<ColumnNotes> own = columns_[index].column->notes())
      notes.columns[index] = std::move(*own);
  }
  return notes;
}

}  // namespace stratfold
