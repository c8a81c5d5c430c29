#include "split/methods/stable.hpp"

#include <algorithm>

#include "split/methods/identified.hpp"
#include "split/methods/plan_review.hpp"
#include "table/rows/accumulate.hpp"

namespace stratfold {
namespace {

// Each part's share of the rows, for a split.
std::vector<Fraction> shares_with_rest(const Holdouts& holdouts) {
  std::vector<Fraction> shares;
  shares.reserve(holdouts.sizes.size() + 1);
  for (const Size& size : holdouts.sizes) shares.push_back(size.amount);
  shares.push_back(Fraction{1} - sum(shares));
  return shares;
}

// Gives each part a stretch of the numbers below 2^63.
class HashStretches {
 public:
  explicit HashStretches(const SplitRequest& request)
      : folds_(request.has_folds() ? request.parts.size() : 0) {
    for (Random& random : round_streams(request)) {
      if (folds_ > 0) random.next();  // so that the folds of a part have nothing to do with the split
      salts_.push_back(random.next());
    }
    if (folds_ > 0) return;
    Fraction total{0};
    for (const Size& size : std::get<Holdouts>(request.shape).sizes) {
      total = total + size.amount;
      ends_.push_back(round(total * Fraction{std::uint64_t{1} << 63}, Rounding::down).to_count());
    }
  }

  static Mark mark_of(const Rows& rows, std::size_t row, const Identity& key) {
    return identify(rows, row, key, MissingKey::stands_alone).digest.high >> 1;
  }

  Part part_of(Mark mark, std::size_t round) const {
    const std::uint64_t position = mix(mark ^ salts_[round]) >> 1;
    if (folds_ > 0) return static_cast<Part>(Uint128{position} * folds_ >> 63);
    if (ends_.size() == 1) return position >= ends_.front();  // a search would branch at random
    return static_cast<Part>(std::ranges::upper_bound(ends_, position) - ends_.begin());
  }

 private:
  std::size_t folds_;
  std::vector<std::uint64_t> salts_;  // for each round
  std::vector<std::uint64_t> ends_;   // of the hold-outs
};

// Where the rows of one class fall. A slot is round * parts + part, and only those with rows take room.
class SlotCounts {
 public:
  void add(std::size_t slot, std::uint64_t rows) {
    if (slot < sorted_ && counts_[slot].first == slot) {
      counts_[slot].second += rows;
      return;
    }
    const std::span sorted = std::span(counts_).first(sorted_);
    if (const auto found = std::ranges::lower_bound(sorted, slot, {}, &Entry::first);
        found != sorted.end() && found->first == slot) {
      found->second += rows;
      return;
    }
    counts_.emplace_back(slot, rows);
    if (counts_.size() > 2 * sorted_) sort();
  }
  void sort() {
    std::ranges::sort(counts_);
    sorted_ = 0;
    for (const Entry& entry : counts_) {
      if (sorted_ > 0 && counts_[sorted_ - 1].first == entry.first) {
        counts_[sorted_ - 1].second += entry.second;
      } else {
        counts_[sorted_++] = entry;
      }
    }
    counts_.resize(sorted_);
  }
  void add_row() { ++rows_; }
  void merge(SlotCounts&& other) {
    rows_ += other.rows_;
    for (const auto& [slot, rows] : other.counts_) add(slot, rows);
  }

  std::uint64_t rows() const { return rows_; }
  // Call after sort().
  void add_class_to(Plan& plan, std::size_t first_slot, std::size_t parts) const {
    for (const auto& [slot, rows] : counts_) {
      if (slot >= first_slot && slot < first_slot + parts) plan.add(slot - first_slot, rows);
    }
    plan.end_class();
  }

 private:
  using Entry = std::pair<std::size_t, std::uint64_t>;

  std::uint64_t rows_ = 0;
  std::vector<Entry> counts_;
  std::size_t sorted_ = 0;  // so many are distinct and in order
};

class StableMethod final : public Method {
 public:
  StableMethod(const ByStableHash& settings, const Job& job)
      : job_(job), key_(settings.key), stretches_(job.request) {
    const std::size_t parts = job.request.parts.size();
    outcome_ = accumulate<SlotCounts>(job.table, [&, reviewed = reviewed_rounds()](const Rows& rows) {
      return [&, reviewed, keys = rows.column(key_).identities()](SlotCounts& counts, std::size_t row) {
        const Mark mark = HashStretches::mark_of(rows, row, keys[row]);
        counts.add_row();
        for (std::size_t round = 0; round < reviewed; ++round)
          counts.add(round * parts + stretches_.part_of(mark, round), 1);
      };
    });
    review_classes(job, outcome_, job.table.key_fields(IfMissing::unlabelled));
  }

  std::size_t rounds() const override { return job_.request.rounds(); }

  // There is nothing to plan: this only warns.
  void prepare() override {
    if (outcome_.empty()) return job_.observer.warn("no row has a known label", {"check the input and --na"});
    Tally<std::uint64_t> classes;
    std::uint64_t rows = 0;
    for (std::size_t label = 0; label < outcome_.size(); ++label) {
      classes.append(outcome_.keys()[label], outcome_.cells()[label].rows());
      rows += classes.cells().back();
      outcome_.cells()[label].sort();
    }
    const std::vector<std::uint64_t> weights = expected_sizes(rows);
    PlanReview review(job_.request, classes, weights);
    std::vector<std::string> empty;
    for (std::size_t round = 0; round < reviewed_rounds(); ++round) {
      Plan plan;
      for (const SlotCounts& counts : outcome_.cells())
        counts.add_class_to(plan, round * weights.size(), weights.size());
      const Balance balance(plan, weights.size());
      review.add(balance);
      if (empty.empty()) empty = empty_parts(weights, balance.sizes());
    }
    if (!empty.empty()) {
      job_.observer.warn(
          concat("of ", count_of(rows, "row"), ", none falls in ", some_of(empty, shown_faults)),
          {"use another --seed if these rows are a part of an earlier stable split",
           "use fewer or larger parts"});
    }
    review.warn_of_absence(job_.observer);
    const Cures cures{"drop --stable, which lets rows move when the data changes"};
    review.warn_of_drift({"by the chance of the hash", cures, cures}, job_.observer);
  }

  Marker marker() const override {
    return [key = key_](const Rows& rows, std::span<Mark> marks) {
      const Identity* const keys = rows.column(key).identities();
      for (std::size_t row = 0; row < marks.size(); ++row)
        marks[row] = rows.use(row) == Use::full ? HashStretches::mark_of(rows, row, keys[row]) : no_mark;
    };
  }

  bool assign(std::span<const Mark> marks, std::span<Part> parts) override {
    const std::size_t count = rounds();
    for (std::size_t row = 0; row < marks.size(); ++row) {
      if (marks[row] == no_mark) continue;
      for (std::size_t round = 0; round < count; ++round)
        parts[row * count + round] = stretches_.part_of(marks[row], round);
    }
    return true;
  }

 private:
  // Counting all would take memory for classes times parts times repeats.
  std::size_t reviewed_rounds() const { return std::min<std::size_t>(rounds(), 16); }

  // As PlanReview takes them. Only a part without a share expects no row.
  std::vector<std::uint64_t> expected_sizes(std::uint64_t rows) const {
    std::vector<std::uint64_t> sizes(job_.request.parts.size(), 1);
    if (job_.request.has_folds()) return sizes;
    std::ranges::transform(
        shares_with_rest(std::get<Holdouts>(job_.request.shape)), sizes.begin(), [&](const Fraction& share) {
          return std::max<std::uint64_t>(round(share * Fraction{rows}, Rounding::nearest).to_count(),
                                         share.numerator > 0);
        });
    return sizes;
  }

  std::vector<std::string> empty_parts(std::span<const std::uint64_t> weights,
                                       std::span<const std::uint64_t> sizes) const {
    std::vector<std::string> names;
    for (std::size_t part = 0; part < sizes.size(); ++part) {
      if (weights[part] > 0 && sizes[part] == 0)
        names.push_back(concat(job_.request.has_folds() ? "fold " : "", job_.request.parts[part]));
    }
    return names;
  }

  Job job_;
  Handle<IdentityColumn> key_;
  HashStretches stretches_;
  Tally<SlotCounts> outcome_;
};

}  // namespace

std::unique_ptr<Method> make_method(const ByStableHash& settings, const Job& job) {
  return std::make_unique<StableMethod>(settings, job);
}

}  // namespace stratfold
