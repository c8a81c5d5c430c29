#include "table/rows/batch.hpp"

#include <algorithm>
#include <stdexcept>

#include "table/columns/identity.hpp"

namespace stratfold {
namespace {

Vector absent_values() {
  static const SliceBuffer text = [] {
    SliceBuffer buffer;
    buffer.push_back(absent_field);
    buffer.pad();
    return buffer;
  }();
  return Vector::constant(text.slices());
}

}  // namespace

std::vector<ColumnSource> Batch::sources_of(std::size_t use) const {
  std::vector<ColumnSource> of_use = sources_;
  std::erase_if(of_use, [&](const ColumnSource& source) { return source.use != use; });
  return of_use;
}

std::vector<std::string> Batch::values_of(Handle<Column> handle, std::size_t row) const {
  std::vector<std::string> values;
  std::string scratch;
  for (const ColumnSource& source : sources_) {
    if (source.use == handle.use())
      values.emplace_back(normal_value(vectors_[source.vector][row], *source.field.layout, scratch));
  }
  return values;
}

std::optional<std::string_view> Batch::text(std::size_t row) const {
  const RecordTexts* const texts = records_->texts();
  return texts ? std::optional(texts->text(record(row))) : std::nullopt;
}

Diagnostic Batch::fault(std::size_t row) const {
  if (records_->shape(record(row)) == Shape::sound) {
    for (const TimeParts& parts : time_parts_) {
      if (std::optional<Diagnostic> what = parts.fault(record(row))) return std::move(*what);
    }
  }
  return records_->fault(record(row));
}

BatchReader::BatchReader(const FileInTable& input, const TableRequest& request, RowFilter filter)
    : file_(input.file), filter_(std::move(filter)) {
  const Layout& layout = *file_.layout();
  records_ = layout.format->records(layout, input.first, request);
  batch_.file_ = input.index;
  batch_.layout_ = &layout;
  batch_.sources_ = input.computed.sources_of(layout);
  batch_.records_ = records_.get();

  std::string storage;
  constants_.push_back(text_field(input.source, storage));
  if (layout.binding.has(Origin::folder)) {
    for (const FolderColumn& column : folder_columns(layout.file))
      constants_.push_back(column.value ? text_field(*column.value, storage) : absent_field);
  }
  constants_.pad();
  for (const ColumnSource& source : batch_.sources_) {
    const BoundColumn& column = layout.binding.columns[source.vector];
    if (!column.part) continue;
    batch_.time_parts_.emplace_back(
        *column.part, column.origin == Origin::field ? layout : *source.field.layout, request.values.missing);
  }
}

std::uint64_t BatchReader::count_rows(const Chunk& chunk) {
  if (!filter_.keep) return records_->count_rows(chunk, file_.number_of(chunk));
  std::uint64_t rows = 0;
  try {
    for (rewind(chunk); advance();) {
      for (std::size_t row = 0; row < batch_.size(); ++row) {
        const Shape shape = batch_.shape(row);
        rows += shape != Shape::blank && shape != Shape::header;
      }
    }
  } catch (const RowError&) {
    return rows;  // reading the chunk will throw this, unless a value before it is bad
  }
  return rows;
}

void BatchReader::start(const Chunk& chunk, std::optional<std::uint64_t> rows_before) {
  rewind(chunk);
  rows_before_ = rows_before;
  chunk_is_regular_ = true;
  revisited_.reset();
}

Batch* BatchReader::next() {
  // Only now, since a fault in the shape of the last row must not come before one in an earlier value.
  if (batch_.size() > 0 && batch_.layout().is_delimited()) note_last_row();
  if (advance()) {
    batch_.rows_before_ = std::exchange(rows_before_, std::nullopt);
    return &batch_;
  }
  file_.end_chunk(*chunk_, records_->lines(), chunk_is_regular_);
  return nullptr;
}

std::size_t BatchReader::revisit(Place place) {
  if (!revisited_ || place < batch_.place(*revisited_)) {
    rewind(*chunk_);
    revisited_ = 0;
  }
  for (std::size_t& row = *revisited_;; ++row) {
    if (row == batch_.size()) {
      if (!advance()) throw std::logic_error("no row of the chunk is at the place");
      row = 0;
    }
    if (batch_.place(row) == place) return row;
  }
}

void BatchReader::rewind(const Chunk& chunk) {
  chunk_ = &chunk;
  batch_.size_ = 0;
  waiting_ = {};
  records_->start(chunk, file_.number_of(chunk));
}

bool BatchReader::advance() {
  while (waiting_.empty()) {
    batch_.size_ = 0;
    if (!records_->next()) return false;
    take_vectors();
    if (!filter_.keep) return true;
    kept_.clear();
    filter_.keep(batch_, kept_);
    waiting_ = kept_;
    unfiltered_ = batch_.vectors_;
  }
  batch_.selected_ = waiting_.first(std::min(waiting_.size(), filter_.most_rows));
  batch_.size_ = batch_.selected_.size();
  waiting_ = waiting_.subspan(batch_.size_);
  storage_.resize(unfiltered_.size());
  batch_.vectors_.clear();
  for (std::size_t i = 0; i < unfiltered_.size(); ++i)
    batch_.vectors_.push_back(unfiltered_[i].select(batch_.selected_, storage_[i]));
  return true;
}

void BatchReader::take_vectors() {
  batch_.size_ = records_->size();
  batch_.selected_ = {};
  batch_.all_regular_ = records_->all_regular();
  chunk_is_regular_ &= batch_.all_regular_;
  batch_.vectors_.clear();
  batch_.untimed_.clear();
  auto parts = batch_.time_parts_.begin();
  for (const BoundColumn& column : batch_.layout().binding.columns) {
    switch (column.origin) {
      case Origin::field:
        batch_.vectors_.push_back(records_->field(column.index));
        break;
      case Origin::file_name:
        batch_.vectors_.push_back(Vector::constant(constants_.slices(0)));
        break;
      case Origin::folder:
        batch_.vectors_.push_back(Vector::constant(constants_.slices(1 + column.index)));
        break;
      case Origin::unbound:
        batch_.vectors_.push_back(absent_values());
        break;
    }
    if (column.part)
      batch_.vectors_.back() = (parts++)->of(batch_.vectors_.back(), batch_.size_, batch_.untimed_);
  }
  std::ranges::sort(batch_.untimed_);
  batch_.all_regular_ &= batch_.untimed_.empty();
}

void BatchReader::note_last_row() {
  for (std::size_t row = batch_.size(); row-- > 0;) {
    if (const Shape shape = batch_.shape(row); shape != Shape::sound && shape != Shape::bad) continue;
    const std::string_view text = batch_.text(row).value();
    if (!last_row_) last_row_.emplace();
    last_row_->place = batch_.place(row);
    last_row_->text = text.substr(0, text.size() < sample_bytes ? text.size() : 0);
    return;
  }
}

}  // namespace stratfold
