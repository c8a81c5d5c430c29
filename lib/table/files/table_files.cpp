#include "table/files/table_files.hpp"

#include <algorithm>

#include "table/files/agreement.hpp"

namespace stratfold {

TableFile& TableFiles::open(std::size_t index) {
  if (index < opened_) return (*this)[index];
  const std::uint32_t first_chunk = end_of_chunks();
  return add(std::make_unique<TableFile>(paths_[index].path, request_, first_chunk, observer_, first_),
             first_chunk);
}

void TableFiles::add_loaded(std::unique_ptr<TableFile> file) {
  const std::lock_guard lock(mutex_);
  const std::uint32_t first_chunk = end_of_chunks();
  file->reach(first_chunk, observer_);
  add(std::move(file), first_chunk);
}

std::uint32_t TableFiles::end_of_chunks() const {
  if (opened_ == 0) return 0;
  const Opened& last = files_[opened_ - 1];
  return last.kept ? last.kept->end_of_chunks() : last.first_chunk + 1;
}

TableFile& TableFiles::add(std::unique_ptr<TableFile> next, std::uint32_t first_chunk) {
  TableFile& file = *next;
  files_[opened_] = {std::move(next), first_chunk};
  ++opened_;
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

void TableFiles::end(std::size_t index) {
  const std::lock_guard lock(mutex_);
  const TableFile& file = (*this)[index];
  if (file.has_nothing_to_tell() && file.layout() != first_ && file.layout() != first_with_columns_)
    forgettable_.push_back(index);
}

void TableFiles::enter(std::size_t thread, std::size_t entered) {
  const std::lock_guard lock(mutex_);
  in_use_[thread] = entered;
  std::erase_if(forgettable_, [&](std::size_t index) {
    Opened& file = files_[index];
    if (std::ranges::count(in_use_, index) > 0) return false;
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
  const std::span opened = std::span(files_).first(opened_);
  const auto after = std::ranges::upper_bound(opened, place.chunk, {}, &Opened::first_chunk);
  return static_cast<std::size_t>(after - opened.begin()) - 1;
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
