#include "table/files/table_files.hpp"

#include <algorithm>

#include "table/files/agreement.hpp"

namespace stratfold {

TableFile& TableFiles::open(std::size_t index) {
  if (index < files_.size()) return (*this)[index];
  const std::uint32_t first_chunk = files_.empty() ? 0 : files_.back().kept->end_of_chunks();
  std::unique_ptr<TableFile> next = loader_ ? loader_->take() : nullptr;
  if (index + 1 == size()) loader_.reset();
  if (next) {
    next->reach(first_chunk, observer_);
  } else {
    next = std::make_unique<TableFile>(paths_[index].path, request_, first_chunk, observer_, first_);
  }
  TableFile& file = *files_.emplace_back(Opened{std::move(next), first_chunk}).kept;
  distinct_.add(file.bytes());
  Layout* const layout = file.layout();
  if (!layout) return file;
  if (!first_) first_ = layout;
  if (!first_with_columns_ && layout->has_fixed_columns()) first_with_columns_ = layout;
  take_width_if_ragged(*layout, *first_, request_);
  check_agreement(*layout, *first_, request_);
  if (layout->has_fixed_columns()) check_agreement(*layout, *first_with_columns_, request_);
  meanings_.add(*layout, request_);
  return file;
}

void TableFiles::load_ahead() {
  if (!loader_ && first_ && !first_->parquet && opened() + 1 < size() && request_.input.tuning.threads > 1)
    loader_.emplace(paths_.subspan(opened()), request_, observer_, *first_);
}

void TableFiles::forget_finished(std::span<const std::size_t> in_use) {
  for (; !in_use.empty() && judged_ < std::ranges::max(in_use); ++judged_) {
    const TableFile& file = (*this)[judged_];
    if (file.has_nothing_to_tell() && file.layout() != first_ && file.layout() != first_with_columns_)
      forgettable_.push_back(judged_);
  }
  std::erase_if(forgettable_, [&](std::size_t index) {
    Opened& file = files_[index];
    if (std::ranges::count(in_use, index) > 0) return false;
    file.data_line = file.kept->layout()->data_line;
    file.kept.reset();
    return true;
  });
}

void TableFiles::bind_again(const std::vector<std::string>& late_members) {
  for (const Opened& file : files_) {
    Layout* const layout = file.kept->layout();
    if (!layout) continue;
    layout->late_members = late_members;
    layout->binding = bind_columns(*layout, request_, layout == first_ ? nullptr : first_);
  }
}

// A file without rows has no chunks, and so the same first one as the next file.
std::size_t TableFiles::index_of(Place place) const {
  const auto after = std::ranges::upper_bound(files_, place.chunk, {}, &Opened::first_chunk);
  return static_cast<std::size_t>(after - files_.begin()) - 1;
}

std::uint64_t TableFiles::line_of(Place place) const {
  const Opened& file = files_[index_of(place)];
  return file.kept ? file.kept->line_of(place) : file.data_line + place.line;
}

std::string TableFiles::locate(Place place) const {
  return stratfold::place(name_of(index_of(place)), line_of(place));
}

Diagnostic TableFiles::at(const Diagnostic& diagnostic, Place place) const {
  return diagnostic.at(name_of(index_of(place)), line_of(place));
}

}  // namespace stratfold
