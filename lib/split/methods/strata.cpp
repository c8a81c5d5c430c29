#include "split/methods/strata.hpp"

#include <numeric>

#include "table/rows/accumulate.hpp"

namespace stratfold {

// Remembers the class of each of its thread's keys.
class Strata::Classifier {
 public:
  explicit Classifier(const Strata& strata) : strata_(strata) {}

  void tag(const Rows& rows, std::span<Tag> tags) {
    if (strata_.bins_) return tag_binned(rows, tags);
    by_key_.resize(rows.keys().size(), unknown);
    std::uint32_t* const by_key = by_key_.data();
    const std::uint32_t* const ids = rows.keys().ids();
    const bool all_full = rows.all_full();
    for (std::size_t row = 0; row < tags.size(); ++row) {
      if (!all_full && rows.status(row) != RowStatus::full) {
        tags[row] = no_tag;
        continue;
      }
      std::uint32_t& index = by_key[ids[row]];
      if (index == unknown) [[unlikely]]
        index = find(rows, ids[row], 0);
      tags[row] = index;
    }
  }

 private:
  static constexpr std::uint32_t unknown = ~std::uint32_t{0};

  void tag_binned(const Rows& rows, std::span<Tag> tags) {
    const Number* const values = rows.column(*strata_.job_.binned).numbers();
    for (std::size_t row = 0; row < tags.size(); ++row) {
      tags[row] = no_tag;
      if (rows.status(row) != RowStatus::full) continue;
      const std::uint32_t id = rows.keys().ids()[row];
      const std::uint64_t bin = strata_.bins_->of(values[row]);
      tags[row] = by_key_and_bin_.find(id, bin, [&] { return find(rows, id, bin); });
    }
  }

  [[gnu::noinline]] std::uint32_t find(const Rows& rows, std::uint32_t id, std::uint64_t bin) const {
    std::string key;
    rows.keys().append_key(id, key);
    key = strata_.respeller_(key);
    if (strata_.bins_) key = strata_.bins_->class_key(key, bin);
    const std::optional<std::uint32_t> index = strata_.class_numbers_.find(digest_of(key));
    if (!index) throw_changed(strata_.job_.table.file(rows.file()).name());
    return *index;
  }

  const Strata& strata_;
  std::vector<std::uint32_t> by_key_;
  Interner by_key_and_bin_;
};

Strata::Strata(const Job& job) : job_(job) {
  const auto text_labels = [&] { return job.table.key_fields(IfMissing::unlabelled); };
  if (job.binned) {
    Tally<Histogram> values =
        accumulate<Histogram>(job.table, bind_histogram(*job.binned), job.beside_first_pass);
    respeller_ = review_classes(job, values, text_labels());
    bins_.emplace(std::move(values), job.request.bins, text_labels(), 0, classes_);
  } else {
    classes_ = accumulate<std::uint64_t>(job.table, bind_count, job.beside_first_pass);
    respeller_ = review_classes(job, classes_, text_labels());
  }
  for (std::size_t i = 0; i < classes_.size(); ++i) class_numbers_.add(digest_of(classes_.keys()[i]));
  rows_ = std::reduce(counts().begin(), counts().end());
}

Tagger Strata::tagger() const {
  return std::bind_front(&Classifier::tag, std::make_shared<Classifier>(*this));
}

}  // namespace stratfold
