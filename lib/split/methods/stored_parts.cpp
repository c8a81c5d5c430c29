#include "split/methods/stored_parts.hpp"

#include <algorithm>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

StoredParts::StoredParts(std::size_t rows, std::size_t rounds, std::size_t band_parts)
    : rows_(rows),
      rounds_(rounds),
      band_rounds_(std::max(least_band, band_parts / std::max<std::size_t>(rows, 1))) {
  if (band_rounds_ < rounds) spool_ = open_scratch_file("the folds of --repeats");
}

std::size_t StoredParts::band_width(std::size_t first_round) const {
  return std::min(band_rounds_, rounds_ - first_round);
}

void StoredParts::add_round(std::vector<Part> parts) {
  const std::size_t column = added_ % band_rounds_;
  const std::size_t width = band_width(added_++ - column);
  if (width == 1) {
    band_ = std::move(parts);
  } else {
    band_.resize(rows_ * width);
    for (std::size_t row = 0; row < rows_; ++row) band_[row * width + column] = parts[row];
  }
  if (!spool_ || column + 1 < width) return;
  write_fully(spool_->file.get(), {reinterpret_cast<const char*>(band_.data()), band_.size() * sizeof(Part)},
              spool_->name);
}

bool StoredParts::hand_out(std::span<const Tag> tags, std::span<Part> parts) {
  const std::size_t tagged = tags.size() - static_cast<std::size_t>(std::ranges::count(tags, no_tag));
  if (tagged > rows_ - next_row_) return false;
  for (std::size_t first = 0; first < rounds_; first += band_rounds_) {
    const std::size_t width = band_width(first);
    if (spool_) {
      band_.resize(tagged * width);
      const std::size_t bytes = band_.size() * sizeof(Part);
      const std::size_t offset = (first * rows_ + next_row_ * width) * sizeof(Part);
      if (read_fully(spool_->file.get(), reinterpret_cast<char*>(band_.data()), bytes, offset, spool_->name) <
          bytes)
        throw Error(spool_->name, 0, "the file was cut short", {"run the command again"});
    }
    const Part* stored = band_.data() + (spool_ ? 0 : next_row_ * width);
    for (std::size_t row = 0; row < tags.size(); ++row) {
      if (tags[row] == no_tag) continue;
      for (std::size_t column = 0; column < width; ++column)
        parts[row * rounds_ + first + column] = *stored++;
    }
  }
  next_row_ += tagged;
  return true;
}

Tagger StoredMethod::tagger() const {
  return [](const Rows& rows, std::span<Tag> tags) {
    for (std::size_t row = 0; row < tags.size(); ++row)
      tags[row] = rows.status(row) == RowStatus::full ? 0 : no_tag;
  };
}

void StoredMethod::add_round(std::vector<Part> parts) {
  if (!stored_) stored_.emplace(parts.size(), rounds());
  stored_->add_round(std::move(parts));
}

}  // namespace stratfold
