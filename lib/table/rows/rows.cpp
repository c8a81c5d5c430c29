#include "table/rows/rows.hpp"

#include <algorithm>

namespace stratfold {

void Rows::make_columns() {
  std::size_t source = 0;
  for (const ColumnUse& use : request_.selection.uses) {
    const std::size_t index = first_columns_.size();
    first_columns_.push_back(columns_.size());
    for (; source < sources_.size() && sources_[source].use == index; ++source) {
      if (use.column_each || columns_.size() == first_columns_.back())
        columns_.push_back({use.make(values_, use), &use, source, 0});
      ++columns_.back().sources;
      if (use.in_key) columns_.back().column->join_key(keys_);
    }
    for (std::size_t first = first_columns_.back(), own = first; own < columns_.size(); ++own)
      columns_[own].column->link(*this, own - first, own > first ? columns_[own - 1].column.get() : nullptr);
  }
  first_columns_.push_back(columns_.size());
}

void Rows::start_file(const Batch& batch, std::span<const ColumnSource> sources) {
  sources_.assign(sources.begin(), sources.end());
  std::erase_if(sources_,
                [&](const ColumnSource& source) { return source.use >= request_.selection.uses.size(); });
  vectors_.resize(sources_.size());
  if (!layout_) make_columns();
  layout_ = &batch.layout();
  file_ = batch.file();

  std::vector<BoundField> fields;
  fields.reserve(sources_.size());
  for (const ColumnSource& source : sources_) fields.push_back(source.field);
  check_every_row_ = layout_->is_delimited();
  for (const Decoder& decoder : columns_) {
    decoder.column->start_file(std::span(fields).subspan(decoder.first_source, decoder.sources));
    if (fields[decoder.first_source].layout == layout_ && decoder.column->notices_strays())
      check_every_row_ = false;
  }
}

void Rows::decode(const Batch& batch, AddedValues* added) {
  batch_ = &batch;
  added_ = added;
  any_added_fault_ = added && added->any_fault();
  size_ = batch.size();
  for (std::size_t i = 0; i < sources_.size(); ++i) vectors_[i] = batch.vector(sources_[i].vector);
  unusual_columns_.clear();
  for (const Decoder& decoder : columns_) {
    if (decoder.column->read(std::span(vectors_).subspan(decoder.first_source, decoder.sources), size_))
      unusual_columns_.push_back(&decoder);
    decoder.column->note_places([&](std::size_t row) { return batch.place(row); }, size_);
  }
  keys_.read(size_);

  all_full_ = true;
  if (!unusual_columns_.empty() || check_every_row_ || !batch.all_regular() || any_added_fault_) {
    statuses_.resize(size_);
    for (std::size_t row = 0; row < size_; ++row) {
      const RowStatus status = statuses_[row] =
          check_every_row_ || is_unusual(row) ? settle(row) : RowStatus::full;
      all_full_ &= status == RowStatus::full;
      notes_.idle_rows += status == RowStatus::idle || status == RowStatus::unlabelled;
    }
  }
  if (request_.selection.numbers_rows) number_rows();
}

void Rows::number_rows() {
  first_number_ = next_number_ = batch_->rows_before().value_or(next_number_);
  numbers_.resize(all_full_ ? 0 : size_);
  if (all_full_) next_number_ += size_;
  for (std::size_t row = 0; row < numbers_.size(); ++row) {
    numbers_[row] = next_number_;
    next_number_ += statuses_[row] != RowStatus::dropped;
  }
}

bool Rows::is_unusual(std::size_t row) const {
  for (const Decoder* decoder : unusual_columns_) {
    if (decoder->column->is_unusual(row)) return true;
  }
  return !batch_->is_regular(row) || (any_added_fault_ && added_->fault(row));
}

RowStatus Rows::settle(std::size_t row) {
  switch (batch_->shape(row)) {
    case Shape::header:
      notes_.repeated_headers.merge({1, batch_->place(row), {}});
      return RowStatus::dropped;
    case Shape::blank:
      return RowStatus::dropped;
    case Shape::bare:
      return RowStatus::idle;
    case Shape::bad:
      return reject(row, batch_->fault(row));
    case Shape::sound:
      break;
  }
  const Diagnostic* const what = any_added_fault_ ? added_->fault(row) : nullptr;
  if (!what) return settle_values(row);
  notes_.skipped_for_judged.merge({1, batch_->place(row), *what});
  return reject(row, *what);
}

// A fatal value stops the run. Otherwise a missing value that sets the row aside excuses any bad one in it.
RowStatus Rows::settle_values(std::size_t row) {
  const Decoder* aside = nullptr;
  const Decoder* bad = nullptr;
  for (const Decoder* decoder : unusual_columns_) {
    const Verdict verdict = decoder->column->verdict(row);
    if (verdict == Verdict::fatal) throw RowError(batch_->place(row), fault(*decoder, row).value());
    if (verdict == Verdict::good) continue;
    const Decoder*& first =
        verdict == Verdict::missing && decoder->use->if_missing != IfMissing::bad ? aside : bad;
    if (!first) first = decoder;
  }

  // A line of uniq -c stands for as many rows as its count says, and is bad without one.
  std::uint64_t rows = 1;
  if (layout_->dialect.separation == Separation::counted && (aside || bad)) {
    const std::string_view count = layout_->value_of(vectors_.back()[row], scratch_);
    if (columns_.back().column->verdict(row) != Verdict::good)
      return reject(
          row, {concat(quote(count), " is not a count"), {"drop --uniq-c if the input is not from uniq -c"}});
    rows = parse_count(count).value_or(1);
  }
  if (!aside) return bad ? reject_value(*bad, row) : RowStatus::full;

  const std::string_view mark = aside->column->missing_text(row);
  const auto counted = notes_.missing.find(mark);
  (counted != notes_.missing.end() ? counted->second : notes_.missing[std::string(mark)]) += rows;
  const IfMissing effect = aside->use->if_missing;
  return effect == IfMissing::unknown      ? RowStatus::unknown
         : effect == IfMissing::unlabelled ? RowStatus::unlabelled
                                           : RowStatus::idle;
}

// Nothing if the caller keeps the fault.
std::optional<Diagnostic> Rows::fault(const Decoder& decoder, std::size_t row) const {
  const ColumnSource& source = sources_[decoder.first_source];
  const auto diagnose = [&] {
    if (decoder.column->verdict(row) != Verdict::missing) return decoder.column->fault(row);
    const ColumnUse& use = *decoder.use;
    return source.field.unknown_member().value_or(
        Diagnostic{concat("the ", use.noun, " in ", source.field.describe(), " is missing"),
                   use.missing_cures.empty() ? Cures{"fill it in"} : use.missing_cures});
  };
  return source.vector < batch_->sources().size() ? diagnose() : added_->locate(source.vector, row, diagnose);
}

RowStatus Rows::reject(std::size_t row, Diagnostic what, Skipping cure) {
  notes_.reject(std::move(what), batch_->place(row), batch_->text(row).value_or(""), request_.input.skip_bad,
                cure);
  return RowStatus::idle;
}

RowStatus Rows::reject_value(const Decoder& decoder, std::size_t row) {
  std::optional<Diagnostic> what = fault(decoder, row);
  if (!what) return RowStatus::idle;
  const Verdict verdict = decoder.column->verdict(row);
  const bool flatters =
      verdict == Verdict::foreign || (verdict == Verdict::missing && decoder.use->is_judged);
  if (decoder.use->is_judged) notes_.skipped_for_judged.merge({1, batch_->place(row), *what});
  return reject(row, std::move(*what), flatters ? Skipping::not_offered : Skipping::offered);
}

void Rows::set_aside(std::size_t row) {
  if (std::exchange(all_full_, false)) statuses_.assign(size_, RowStatus::full);
  statuses_[row] = RowStatus::idle;
}

void Rows::reject_judged(std::size_t row, Diagnostic what) {
  notes_.skipped_for_judged.merge({1, batch_->place(row), what});
  reject(row, std::move(what));
  set_aside(row);
}

void Rows::end_reading() {
  for (const Decoder& decoder : columns_) decoder.column->end_reading();
  keys_.end_reading();
}

Digest Rows::whole_row(std::size_t row) const {
  return digest_of_row(batch_->all_fields(row), *layout_, scratch_);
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
