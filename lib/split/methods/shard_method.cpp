// The method of --counts: one shard of a table fills its share of the plan that one run over all shards would
// make.
#include <algorithm>
#include <utility>

#include "quota/count_state.hpp"
#include "split/methods/methods.hpp"
#include "split/methods/planner.hpp"
#include "split/methods/shard_deal.hpp"
#include "split/methods/urn_method.hpp"

namespace stratfold {
namespace {

void check_shard_is_counted(const ShardCounts& counts, ShardName own) {
  const auto error = [&](std::string problem, Cure cure) {
    return Error(counts.source, 0, std::move(problem), {std::move(cure)});
  };
  if (!std::ranges::binary_search(counts.shards, own.number, {}, &ShardName::number))
    throw error(concat("there is no state of shard ", own.number), "number the shards as they were counted");
  if (own.of == 0) return;
  std::uint64_t next = 1;
  for (const ShardName& shard : counts.shards) {
    if (shard.number > own.of || (shard.of != 0 && shard.of != own.of))
      throw error(concat("shard ", shard, " and --shard ", own, " are not of one run"),
                  "give both rounds the same N");
    next += shard.number == next;
  }
  if (next <= own.of)
    throw error(concat("missing from the ", own.of, " shards: shard ", next),
                "pass on the state of every shard");
}

class ShardMethod : public UrnMethod {
 public:
  ShardMethod(const Job& job, ShardCounts counts, ShardName own)
      : UrnMethod(job), own_(own), source_(counts.source) {
    add_up(std::move(counts), job.table.values().spelling);
    match_own_classes();
    // Two shards may each spell a class in their own way.
    doubt_keys(classes_.keys(), classes_.rows(),
               separate_spaces(NameKind::label, 0, job.table.key_fields(IfMissing::unlabelled)),
               job.table.label_checks(), job.observer);
  }

  void prepare() override;

 private:
  // The shards that have a class, in order.
  struct Holders {
    std::vector<std::uint64_t> rows;
    std::optional<std::size_t> own;

    std::uint64_t own_rows() const { return own ? rows[*own] : 0; }
  };

  void add_up(ShardCounts counts, Spelling spelling);
  void match_own_classes();

  ShardName own_;
  std::string source_;
  Respeller respeller_;
  Tally<std::uint64_t> classes_;      // of all shards together, as one run would count them
  std::vector<Holders> holders_;      // for each of those
  std::vector<std::size_t> matched_;  // the index in classes_ of each of the shard's own classes
};

void ShardMethod::add_up(ShardCounts counts, Spelling spelling) {
  const KeyShape shape = counts.shape.value_or(KeyShape());
  if (counts.shape && shape.decimal_comma != (spelling.is_loose() && spelling.decimal_comma)) {
    throw Error(
        source_, 0,
        concat("the shards were counted ", shape.decimal_comma ? "with" : "without", " --decimal-comma"),
        {"give both rounds the same flags"});
  }
  if (spelling.is_loose())
    respeller_ = Respeller(counts.keys, separate_spaces(NameKind::label, 0, shape.names), spelling);

  std::vector<std::uint64_t> key_rows(counts.keys.size());
  for (const ShardCounts::Cell& cell : counts.cells) key_rows[cell.key] += cell.rows;
  StringList keys;
  for (std::size_t key = 0; key < key_rows.size(); ++key) keys.push_back(respeller_(counts.keys[key]));
  std::vector<std::size_t> class_of_key(keys.size());
  for (const std::uint32_t key : keys.order()) {
    if (key_rows[key] > 0) classes_.append(keys[key], std::uint64_t{key_rows[key]});
    class_of_key[key] = classes_.size() - 1;
  }

  if (!std::ranges::is_sorted(counts.cells, {}, &ShardCounts::Cell::shard))
    std::ranges::sort(counts.cells, {}, &ShardCounts::Cell::shard);
  holders_.resize(classes_.size());
  std::vector<std::uint64_t> last_shard(classes_.size());
  for (const auto& [key, shard, rows] : counts.cells) {
    Holders& holders = holders_[class_of_key[key]];
    if (std::exchange(last_shard[class_of_key[key]], shard) != shard) holders.rows.push_back(0);
    holders.rows.back() += rows;
    if (shard == own_.number) holders.own = holders.rows.size() - 1;
  }
}

void ShardMethod::match_own_classes() {
  const Tally<std::uint64_t>& own_classes = strata().classes();
  const auto differs = [&](std::string_view key, std::uint64_t found, std::uint64_t counted) {
    return Error(job().table.name(), 0,
                 concat("this is not shard ", own_.number, " as ", place(source_), " has it: class ",
                        quote_key(key), " has ", count_of(found, "row"), " here, and ", counted, " there"),
                 {"check its number and the reading flags", "count all the shards again"});
  };
  std::vector<bool> seen(classes_.size());
  for (std::size_t i = 0; i < own_classes.size(); ++i) {
    const std::string_view key = own_classes.keys()[i];
    const std::optional<std::size_t> index = classes_.keys().find(respeller_(key));
    const std::uint64_t counted = index ? holders_[*index].own_rows() : 0;
    if (!index || counted != own_classes.cells()[i]) throw differs(key, own_classes.cells()[i], counted);
    seen[*index] = true;
    matched_.push_back(*index);
  }
  for (std::size_t index = 0; index < classes_.size(); ++index) {
    if (!seen[index] && holders_[index].own)
      throw differs(classes_.keys()[index], 0, holders_[index].own_rows());
  }
}

void ShardMethod::prepare() {
  Planner planner(job().request, classes_, source_);
  for (Random& random : round_streams(job().request)) {
    const Plan whole = planner.plan(random);
    const std::uint64_t class_salt = random.next();
    Plan share;
    for (const std::size_t index : matched_) {
      const std::span<const Quota> quotas = whole.of(index);
      const std::vector<std::uint64_t> rows = deal_to_shard(
          quotas, holders_[index].rows, holders_[index].own.value(), Random(mix(class_salt + index)));
      for (std::size_t i = 0; i < quotas.size(); ++i) share.add(quotas[i].part, rows[i]);
      share.end_class();
    }
    add_round(share, Random(mix(random.next() + own_.number)));
  }
  planner.review(job().observer);
}

}  // namespace

std::unique_ptr<Method> make_method(const ByShard& settings, const Job& job) {
  ShardCounts counts = read_shard_counts(settings.counts_file, settings.signature, job.observer);
  check_shard_is_counted(counts, settings.own);
  return std::make_unique<ShardMethod>(job, std::move(counts), settings.own);
}

}  // namespace stratfold
