#include "assign/strata.hpp"

#include <numeric>

#include "rows/accumulate.hpp"

namespace stratfold {

Strata::Strata(Table& table, std::uint64_t bins, std::optional<Handle<NumberColumn>> binned,
               Observer& observer)
    : binned_(binned) {
  const auto review = [&](auto& tally) {
    warn_of_missing(table.notes().missing, observer);
    respeller_ = review_names(tally, separate_spaces("label", 0, table.key_fields(IfMissing::unlabelled)),
                              table.request().label_checks(), observer);
  };
  if (bins == 0) {
    classes_ = count_rows(table);
    review(classes_);
  } else {
    Tally<Histogram> values = accumulate<Histogram>(table, bind_histogram(*binned));
    review(values);
    bins_.emplace(std::move(values), bins, table.key_fields(IfMissing::unlabelled), 0, classes_);
  }
  for (std::size_t i = 0; i < classes_.size(); ++i) class_numbers_.add(digest_of(classes_.keys()[i]));
  rows_ = std::accumulate(counts().begin(), counts().end(), std::uint64_t{0});
  if (rows_ == 0) throw Error(table.name(), 0, "no row has a known label; check the input and --na");
}

std::span<const ClassIndex> Strata::Classifier::classify(const Rows& rows) {
  classes_.resize(rows.size());
  by_key_.resize(rows.keys().size(), no_class);
  const std::uint32_t* const ids = rows.keys().ids();
  const Bins* const bins = strata_->bins_ ? &*strata_->bins_ : nullptr;
  for (std::size_t row = 0; row < classes_.size(); ++row) {
    const std::uint32_t id = ids[row];
    if (rows.use(row) != Use::full) {
      classes_[row] = no_class;
    } else if (bins) {
      const std::uint64_t bin = bins->of(rows.column(*strata_->binned_).numbers()[row]);
      classes_[row] = by_key_and_bin_.find(id, bin, [&] { return find(rows, id, bin); });
    } else {
      if (by_key_[id] == no_class) [[unlikely]]
        by_key_[id] = find(rows, id, 0);
      classes_[row] = by_key_[id];
    }
  }
  return classes_;
}

ClassIndex Strata::Classifier::find(const Rows& rows, std::uint32_t id, std::uint64_t bin) const {
  std::string key;
  rows.keys().append_key(id, key);
  key = strata_->respeller_(key);
  if (strata_->bins_) key = strata_->bins_->class_key(key, bin);
  const std::optional<ClassIndex> index = strata_->class_numbers_.find(digest_of(key));
  if (!index) throw_changed(table_->file(rows.file()).name());
  return *index;
}

}  // namespace stratfold
