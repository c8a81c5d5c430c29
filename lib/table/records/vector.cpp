#include "table/records/vector.hpp"

namespace stratfold {
namespace {

template <class Index>
Slices gather_slices(const Slices from, std::span<const Index> indexes,
                     std::vector<std::uint32_t>& separators) {
  separators.resize(2 * indexes.size());
  std::uint32_t* out = separators.data();
  for (const Index index : indexes) {
    const std::uint32_t* const before = from.separators + index * from.stride;
    *out++ = before[0];
    *out++ = before[from.length];
  }
  return {from.text, separators.data(), 2, 1};
}

}  // namespace

Slices Vector::slices(std::size_t rows, Storage& storage) const {
  if (decimals_) return decimals_->texts();
  return codes_ ? gather_slices(texts_, std::span(codes_, rows), storage.separators) : texts_;
}

Vector Vector::select(std::span<const std::uint32_t> rows, Storage& storage) const {
  if (decimals_) return of_texts(gather_slices(decimals_->texts(), rows, storage.separators));
  Vector selected = *this;
  if (kind_ == Kind::text) selected.texts_ = gather_slices(texts_, rows, storage.separators);
  if (kind_ != Kind::dictionary) return selected;
  storage.codes.clear();
  for (const std::uint32_t row : rows) storage.codes.push_back(codes_[row]);
  selected.codes_ = storage.codes.data();
  return selected;
}

}  // namespace stratfold
