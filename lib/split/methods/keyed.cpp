// The method of --key: within a class, the parts take the rows in order of a hash of their keys.
#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "split/methods/identified.hpp"
#include "split/methods/methods.hpp"
#include "split/methods/planner.hpp"
#include "split/methods/stored_parts.hpp"

namespace stratfold {
namespace {

// Three words, so that there is no padding. Equal hashes rank by position.
struct RankedRow {
  std::uint32_t high;
  std::uint32_t low;
  std::uint32_t row;

  static RankedRow of(std::uint64_t hash, std::uint32_t row) {
    return {static_cast<std::uint32_t>(hash >> 32), static_cast<std::uint32_t>(hash), row};
  }
  std::uint64_t hash() const { return std::uint64_t{high} << 32 | low; }
  auto operator<=>(const RankedRow&) const = default;
};

// Only the boundaries between parts need finding, not the whole order.
void deal_by_rank(std::span<RankedRow> rows, std::span<const Quota> quotas, std::vector<Part>& parts) {
  if (quotas.size() == 1) {
    for (const RankedRow& entry : rows) parts[entry.row] = quotas.front().part;
    return;
  }
  const std::size_t half = quotas.size() / 2;
  std::size_t lower = 0;
  for (const Quota& quota : quotas.first(half)) lower += quota.rows;
  std::nth_element(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(lower), rows.end());
  deal_by_rank(rows.first(lower), quotas.first(half), parts);
  deal_by_rank(rows.subspan(lower), quotas.subspan(half), parts);
}

// A key that most rows share leaves little to the seed.
void doubt_common_key(std::span<const RankedRow> rows, Observer& observer) {
  constexpr std::size_t least_rows = 10;
  if (rows.size() < least_rows) return;
  std::uint64_t leader = 0;
  std::size_t lead = 0;  // Boyer and Moore's majority vote
  for (const RankedRow& entry : rows) {
    if (lead == 0) leader = entry.hash();
    lead = entry.hash() == leader ? lead + 1 : lead - 1;
  }
  const auto common = static_cast<std::size_t>(std::ranges::count(rows, leader, &RankedRow::hash));
  if (common * 2 <= rows.size()) return;
  observer.doubt(
      Doubt::parted,
      {concat(common, " of ", rows.size(),
              " rows have one and the same key, so they would be dealt in input order and not at random"),
       {"give --key columns that tell the rows apart", "drop it"}});
}

// Finds the keys that a round puts in more than one part.
class RepeatedKeys {
 public:
  // Keys are mostly unique, so two bits for each slot of a table rule out most rows before any is sorted.
  // Rows whose keys are `missing` have nothing to do with each other.
  RepeatedKeys(std::span<const RankedRow> rows, const std::set<std::uint64_t>& missing) {
    constexpr std::size_t slots_in_word = 32;
    LargeVector<std::uint64_t> words(std::bit_ceil(rows.size() / 8 + 1));
    const auto word_of = [&](const RankedRow& row) -> std::uint64_t& {
      return words[row.high & (words.size() - 1)];
    };
    const auto seen_bit = [](const RankedRow& row) { return std::uint64_t{1} << row.low % slots_in_word; };
    for (const RankedRow& row : rows) {
      std::uint64_t& word = word_of(row);
      word |= seen_bit(row) | (word & seen_bit(row)) << slots_in_word;
    }
    rows_.reserve(rows.size());  // untouched pages cost nothing, and growing would copy
    for (const RankedRow& row : rows) {
      if ((word_of(row) >> slots_in_word & seen_bit(row)) != 0 && !missing.contains(row.hash()))
        rows_.push_back(row);
    }
    std::sort(rows_.begin(), rows_.end());
  }

  std::size_t count_parted(std::span<const Part> parts) const {
    std::size_t parted = 0;
    for (auto row = rows_.begin(); row != rows_.end();) {
      bool is_parted = false;
      for (const RankedRow first = *row; row != rows_.end() && row->hash() == first.hash(); ++row)
        is_parted |= parts[row->row] != parts[first.row];
      parted += is_parted;
    }
    return parted;
  }

 private:
  std::vector<RankedRow> rows_;  // in order; every row of a repeated key, and a few more
};

void doubt_parted_keys(std::size_t keys, const SplitRequest& request, Observer& observer) {
  if (keys == 0) return;
  observer.doubt(Doubt::parted,
                 {concat(count_of(keys, "key has", "keys have"), " rows in more than one ",
                         request.has_folds() ? "fold" : "part", ", since --key only orders the rows"),
                  {std::holds_alternative<PerClass>(request.shape)
                       ? "to keep such rows together, split by --keep-together first, and then sample a part"
                       : "use --keep-together in place of --key if such rows must not be parted"}});
}

class KeyRankMethod final : public StoredMethod {
 public:
  KeyRankMethod(const ByKeyRank& settings, const Job& job)
      : StoredMethod(job), key_(settings.key), strata_(job) {}

  void prepare() override {
    Planner planner(job().request, strata_.classes(), job().table.name());
    std::set<std::uint64_t> missing_keys;
    std::vector<RankedRow> rows = read_rows(missing_keys);
    const RepeatedKeys repeated(rows, missing_keys);
    std::size_t parted_keys = 0;
    for (Random& random : round_streams(job().request)) {
      const Plan plan = planner.plan(random);
      const std::uint64_t salt = random.next();
      for (RankedRow& entry : rows) entry = RankedRow::of(mix(entry.hash() ^ salt), entry.row);
      std::vector<Part> parts(rows.size());
      std::span<RankedRow> rest = rows;
      for (std::size_t label = 0; label < plan.classes(); ++label) {
        deal_by_rank(rest.first(strata_.counts()[label]), plan.of(label), parts);
        rest = rest.subspan(strata_.counts()[label]);
      }
      if (parted_keys == 0) parted_keys = repeated.count_parted(parts);
      add_round(std::move(parts));
    }
    doubt_parted_keys(parted_keys, job().request, job().observer);
    doubt_common_key(rows, job().observer);
    planner.review(job().observer);
  }

 private:
  // Class by class.
  std::vector<RankedRow> read_rows(std::set<std::uint64_t>& missing_keys) const {
    const Counts counts = strata_.counts();
    std::vector<std::uint64_t> next(counts.size());
    std::exclusive_scan(counts.begin(), counts.end(), next.begin(), std::uint64_t{0});
    std::vector<RankedRow> ranked;
    std::uint32_t number = 0;
    visit_identified(job().table, strata_, key_, MissingKey::like_any_other,
                     [&](std::span<const IdentifiedRow> rows) {
                       ranked.resize(strata_.rows());
                       for (const IdentifiedRow& row : rows) {
                         ranked[next[row.label]++] = RankedRow::of(row.digest.low, number++);
                         if (row.missing) missing_keys.insert(row.digest.low);
                       }
                     });
    return ranked;
  }

  Handle<IdentityColumn> key_;
  Strata strata_;
};

}  // namespace

std::unique_ptr<Method> make_method(const ByKeyRank& settings, const Job& job) {
  return std::make_unique<KeyRankMethod>(settings, job);
}

}  // namespace stratfold
