// The method of --stable: a row's part follows from its key, the seed and the shares alone.
#include <algorithm>

#include "base/exact/multiset.hpp"
#include "split/methods/identified.hpp"
#include "split/methods/methods.hpp"
#include "split/methods/plan_review.hpp"
#include "table/rows/accumulate.hpp"

namespace stratfold {
namespace {

// Each part's share of the rows.
std::vector<Fraction> shares_of_parts(const SplitRequest& request) {
  if (request.has_folds()) return {request.parts.size(), Fraction{1, request.parts.size()}};
  const auto& holdouts = std::get<Holdouts>(request.shape);
  std::vector<Fraction> shares;
  shares.reserve(holdouts.sizes.size() + 1);
  for (const Size& size : holdouts.sizes) shares.push_back(size.amount);
  shares.push_back(Fraction{1} - sum(shares));
  return shares;
}

// Gives each part a range of the numbers below 2^63.
class HashRanges {
 public:
  explicit HashRanges(const SplitRequest& request) : folds_(request.has_folds() ? request.parts.size() : 0) {
    for (Random& random : round_streams(request)) {
      if (folds_ > 0) random.next();  // so that the folds of a part have nothing to do with the split
      salts_.push_back(random.next());
    }
    if (folds_ > 0) return;
    constexpr std::uint64_t all = std::uint64_t{1} << 63;
    Fraction total{0};
    for (const Size& size : std::get<Holdouts>(request.shape).sizes) {
      total = total + size.amount;
      // A count stops just short of 2^63.
      ends_.push_back(total < Fraction{1} ? round(total * Fraction{all}, Rounding::down).to_count() : all);
    }
  }

  static Tag tag_of(const Rows& rows, std::size_t row, const Identity& key) {
    return identify(rows, row, key, MissingKey::stands_alone).digest.high >> 1;
  }

  Part part_of(Tag tag, std::size_t round) const {
    const std::uint64_t position = mix(tag ^ salts_[round]) >> 1;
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
  void add(std::size_t slot) {
    // Once every slot has a row, a slot's entry is at its own index.
    const std::span<Entry> sorted = counts_.sorted_entries();
    const auto found = slot < sorted.size() && sorted[slot].slot == slot
                           ? sorted.begin() + static_cast<std::ptrdiff_t>(slot)
                           : std::ranges::lower_bound(sorted, slot, {}, &Entry::slot);
    if (found != sorted.end() && found->slot == slot) {
      ++found->rows;
    } else {
      counts_.add({slot, 1});
    }
  }
  void add_row() { ++rows_; }
  void merge(SlotCounts&& other) {
    rows_ += other.rows_;
    counts_.merge(std::move(other.counts_));
  }
  void sort() { counts_.sort(); }

  std::uint64_t rows() const { return rows_; }
  // Call after sort().
  void add_class_to(Plan& plan, std::size_t first_slot, std::size_t parts) const {
    for (const auto& [slot, rows] : counts_.entries()) {
      if (slot >= first_slot && slot < first_slot + parts) plan.add(slot - first_slot, rows);
    }
    plan.end_class();
  }

 private:
  struct Entry {
    std::size_t slot;
    std::uint64_t rows;

    bool operator<(const Entry& other) const { return slot < other.slot; }
    bool absorb(const Entry& equal) {
      rows += equal.rows;
      return true;
    }
  };

  std::uint64_t rows_ = 0;
  Multiset<Entry, 2> counts_;
};

class StableMethod final : public Method {
 public:
  StableMethod(const ByStableHash& settings, const Job& job)
      : job_(job), key_(settings.key), ranges_(job.request) {
    const std::size_t parts = job.request.parts.size();
    outcome_ = accumulate<SlotCounts>(
        job.table,
        [&, reviewed = reviewed_rounds()](const Rows& rows) {
          return [&, reviewed, keys = rows.column(key_).identities()](SlotCounts& counts, std::size_t row) {
            const Tag tag = HashRanges::tag_of(rows, row, keys[row]);
            counts.add_row();
            for (std::size_t round = 0; round < reviewed; ++round)
              counts.add(round * parts + ranges_.part_of(tag, round));
          };
        },
        job.beside_first_pass);
    review_classes(job, outcome_, job.table.key_fields(IfMissing::unlabelled), false);
  }

  std::size_t rounds() const override { return job_.request.rounds(); }

  // There is nothing to plan: this only reviews the outcome.
  void prepare() override {
    if (outcome_.empty()) {
      return job_.observer.doubt(
          Doubt::empty, {"no row has a known label", {"check the input and --na"}, job_.table.name()});
    }
    Tally<std::uint64_t> classes;
    std::uint64_t rows = 0;
    for (std::size_t label = 0; label < outcome_.size(); ++label) {
      classes.append(outcome_.keys()[label], outcome_.cells()[label].rows());
      rows += classes.cells().back();
      outcome_.cells()[label].sort();
    }
    const std::vector<std::uint64_t> weights = expected_sizes(rows);
    PlanReview review(job_.request, classes, weights);
    std::vector<std::size_t> empty;
    for (std::size_t round = 0; round < reviewed_rounds(); ++round) {
      Plan plan;
      for (const SlotCounts& counts : outcome_.cells())
        counts.add_class_to(plan, round * weights.size(), weights.size());
      const Balance balance(plan, weights.size());
      review.add(balance);
      if (empty.empty()) empty = empty_parts(weights, balance.sizes());
    }
    if (!empty.empty()) review_empty_parts(empty, rows);
    review.warn_of_absence(job_.observer);
    const Cures cures{"drop --stable, which lets rows move when the data changes"};
    review.warn_of_drift({"by the chance of the hash", cures, cures}, job_.observer);
  }

  Tagger tagger() const override {
    return [key = key_](const Rows& rows, std::span<Tag> tags) {
      const Identity* const keys = rows.column(key).identities();
      for (std::size_t row = 0; row < tags.size(); ++row)
        tags[row] = rows.status(row) == RowStatus::full ? HashRanges::tag_of(rows, row, keys[row]) : no_tag;
    };
  }

  bool assign(std::span<const Tag> tags, std::span<Part> parts) override {
    const std::size_t count = rounds();
    for (std::size_t row = 0; row < tags.size(); ++row) {
      if (tags[row] == no_tag) continue;
      for (std::size_t round = 0; round < count; ++round)
        parts[row * count + round] = ranges_.part_of(tags[row], round);
    }
    return true;
  }

 private:
  // Counting all would take memory for classes times parts times repeats.
  std::size_t reviewed_rounds() const { return std::min<std::size_t>(rounds(), 16); }

  // The parts' weights for PlanReview. A part that has any share expects at least one row.
  std::vector<std::uint64_t> expected_sizes(std::uint64_t rows) const {
    std::vector<std::uint64_t> sizes(job_.request.parts.size(), 1);
    if (job_.request.has_folds()) return sizes;
    std::ranges::transform(shares_of_parts(job_.request), sizes.begin(), [&](const Fraction& share) {
      return std::max<std::uint64_t>(round(share * Fraction{rows}, Rounding::nearest).to_count(),
                                     share.numerator > 0);
    });
    return sizes;
  }

  static std::vector<std::size_t> empty_parts(std::span<const std::uint64_t> weights,
                                              std::span<const std::uint64_t> sizes) {
    std::vector<std::size_t> parts;
    for (std::size_t part = 0; part < sizes.size(); ++part) {
      if (weights[part] > 0 && sizes[part] == 0) parts.push_back(part);
    }
    return parts;
  }

  // Chance may leave a part empty where few keys were expected, but hardly where ten were.
  void review_empty_parts(const std::vector<std::size_t>& parts, std::uint64_t rows) const {
    const SplitRequest& request = job_.request;
    const std::vector<Fraction> shares = shares_of_parts(request);
    Fraction largest{0};
    std::vector<std::string> names;
    for (const std::size_t part : parts) {
      largest = std::max(largest, shares[part]);
      names.push_back(concat(request.has_folds() ? "fold " : "", request.parts[part]));
    }
    const Diagnostic empty{
        concat("of ", count_of(rows, "row"), ", none falls in ", some_of(names, shown_faults)),
        {"use another --seed if these rows are a part of an earlier stable split",
         "use fewer or larger parts"}};
    const Integer keys = round(Fraction{10} / largest, Rounding::up);
    if (keys <= rows && has_keys(keys.to_count())) return job_.observer.doubt(Doubt::empty, empty);
    job_.observer.warn(empty);
  }

  // Whether the table has so many distinct keys. It is read again.
  bool has_keys(std::uint64_t count) const {
    DigestIndex keys;
    read_in_order(
        job_.table, [] { return std::vector<Digest>(); },
        [&](std::vector<Digest>& digests, const Rows& rows) {
          const Identity* const identities = rows.column(key_).identities();
          for (std::size_t row = 0; row < rows.size(); ++row) {
            if (rows.status(row) == RowStatus::full)
              digests.push_back(identify(rows, row, identities[row], MissingKey::stands_alone).digest);
          }
        },
        [&](std::vector<Digest>& digests) {
          for (std::size_t i = 0; i < digests.size() && keys.size() < count; ++i) keys.add(digests[i]);
          digests.clear();
        });
    return keys.size() == count;
  }

  Job job_;
  Handle<IdentityColumn> key_;
  HashRanges ranges_;
  Tally<SlotCounts> outcome_;
};

}  // namespace

std::unique_ptr<Method> make_method(const ByStableHash& settings, const Job& job) {
  return std::make_unique<StableMethod>(settings, job);
}

}  // namespace stratfold
