// The method of --multi and --multi-hot: parts as if there were no classes, and then a search that evens out
// the labels.
#include <algorithm>
#include <numeric>

#include "split/methods/bundles.hpp"
#include "split/methods/identified.hpp"
#include "split/methods/label_search.hpp"
#include "split/methods/methods.hpp"
#include "split/methods/planner.hpp"
#include "split/methods/stored_parts.hpp"
#include "split/methods/urns.hpp"

namespace stratfold {
namespace {

// The labels of each bundle, and last its size.
BundleCounts labels_of_bundles(const RowLabels& rows, const Bundles& bundles) {
  BundleCounts counts{.classes = rows.classes + 1, .cells = {}};
  counts.cells.reserve(rows.cells.size() + bundle_count(bundles.counts));  // unused pages cost nothing
  const std::vector<std::uint32_t> order = bundles.rows_in_order();
  std::vector<std::uint32_t> rows_with(rows.classes);
  auto row = order.begin();
  for (std::size_t bundle = 0; bundle < bundle_count(bundles.counts); ++bundle) {
    const std::uint32_t size = rows_of(bundles.counts, bundle);
    for (const auto end = row + size; row != end; ++row) {
      for (std::uint32_t cell = rows.starts[*row]; cell < rows.starts[*row + 1]; ++cell) {
        if (rows_with[rows.cells[cell]]++ == 0) counts.cells.push_back({rows.cells[cell], 0});
      }
    }
    for (auto& cell : std::span(counts.cells).subspan(counts.starts.back()))
      cell.rows = std::exchange(rows_with[cell.label], 0);
    counts.cells.push_back({rows.classes, size});
    counts.starts.push_back(static_cast<std::uint32_t>(counts.cells.size()));
  }
  return counts;
}

// One thread's share of the first pass.
class LabelCounter {
 public:
  explicit LabelCounter(Handle<LabelSets> sets) : sets_(sets) {}

  void add(const Rows& rows) {
    const LabelSets& sets = rows.column(sets_);
    by_id_.resize(sets.labels().size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) != RowStatus::full) continue;
      ++known_rows;
      for (const std::uint32_t id : sets.of(row)) ++by_id_[id];
    }
  }
  void finish(const Rows& rows) {
    StringList keys;
    for (std::size_t id = 0; id < by_id_.size(); ++id) {
      if (by_id_[id] > 0) keys.push_back(make_key({rows.column(sets_).labels()[id]}));
    }
    std::erase(by_id_, 0);
    labels = {keys, std::move(by_id_)};
  }
  void merge(LabelCounter&& other) {
    known_rows += other.known_rows;
    labels.merge(std::move(other.labels));
  }

  std::uint64_t known_rows = 0;
  Tally<std::uint64_t> labels;  // once finished

 private:
  Handle<LabelSets> sets_;
  std::vector<std::uint64_t> by_id_;
};

class LabelSetMethod final : public StoredMethod {
 public:
  LabelSetMethod(const ByLabelSets& settings, const Job& job) : StoredMethod(job), settings_(settings) {
    const auto counted = fold_rows(
        job.table, [&] { return LabelCounter(settings.sets); }, job.beside_first_pass);
    rows_ = counted->known_rows;
    labels_ = std::move(counted->labels);
    if (settings.named_by_header) {
      distinct_label_names(job.table.fields(settings.sets));
    } else {
      respeller_ = review_classes(job, labels_, 1);
    }
  }

  void prepare() override {
    const SplitRequest& request = job().request;
    const std::vector<std::uint64_t> all_rows(rows_ > 0 ? 1 : 0, rows_);
    const std::vector<std::uint64_t> weights = part_weights(request, all_rows, job().table.name());
    PlanReview review(request, labels_, weights);
    const auto keep = [&](const Plan& outcome, std::vector<Part> parts) {
      std::vector<std::uint64_t> sizes(weights.size());
      for (const Part part : parts) ++sizes[part];
      review.add(Balance(outcome, std::move(sizes)));
      add_round(std::move(parts));
    };

    Bundler bundler(rows_);
    RowLabels sets = read_sets(bundler);
    if (settings_.key) {
      const Bundles bundles = std::move(bundler).finish(1, job());
      const BundleCounts counts = labels_of_bundles(std::exchange(sets, {}), bundles);
      for (Random& random : round_streams(request)) {
        std::vector<Part> parts = place_bundles(bundles.counts, weights, random);
        const Plan outcome = balance_labels(counts, weights, parts, random);
        keep(outcome, bundles.parts_of_rows(parts));
      }
    } else {
      for (Random& random : round_streams(request)) {
        const Plan plan = make_plan(request, all_rows, weights, random);
        Urns urns(plan, random);
        std::vector<Part> parts(rows_);
        urns.draw(std::vector<Tag>(rows_), parts.data());
        random = urns.random();
        const Plan outcome = balance_labels(sets, weights, parts, random);
        keep(outcome, std::move(parts));
      }
    }

    doubt_rounded_parts(request, weights, job().observer);
    review.warn_of_absence(job().observer, {}, "label", "labels");
    DriftAdvice advice = bundle_drift_advice();
    if (!settings_.key) advice.cause = "since a row's labels go together";
    review.warn_of_drift(advice, job().observer);
  }

 private:
  // One thread's rows of a chunk.
  struct ChunkTags {
    std::vector<std::uint32_t> label_of_id;
    std::vector<std::uint32_t> cells;
    std::vector<std::uint32_t> ends;
    std::vector<IdentifiedRow> keys;
  };

  RowLabels read_sets(Bundler& bundler) const {
    const std::uint64_t cells = std::reduce(labels_.cells().begin(), labels_.cells().end());
    if ((cells + rows_) >> 32 != 0) {
      throw Error(job().table.name(), 0, "the rows and the labels in them number 2^32 or more",
                  {"split the table in pieces"});
    }
    RowLabels sets{.classes = static_cast<std::uint32_t>(labels_.size()), .cells = {}};
    sets.cells.reserve(cells);
    sets.starts.reserve(rows_ + 1);
    read_in_order(
        job().table, [] { return ChunkTags(); },
        [&](ChunkTags& batch, const Rows& rows) { add_sets(batch, rows); },
        [&](ChunkTags& batch) {
          for (const std::uint32_t end : batch.ends)
            sets.starts.push_back(static_cast<std::uint32_t>(sets.cells.size() + end));
          sets.cells.insert(sets.cells.end(), batch.cells.begin(), batch.cells.end());
          bundler.add(batch.keys);
          batch.cells.clear();
          batch.ends.clear();
          batch.keys.clear();
        });
    if (sets.starts.size() != rows_ + 1 || sets.cells.size() > cells) throw_changed(job().table.name());
    return sets;
  }

  void add_sets(ChunkTags& batch, const Rows& rows) const {
    constexpr std::uint32_t unknown = ~std::uint32_t{0};
    const LabelSets& sets = rows.column(settings_.sets);
    batch.label_of_id.resize(sets.labels().size(), unknown);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) != RowStatus::full) continue;
      for (const std::uint32_t id : sets.of(row)) {
        if (batch.label_of_id[id] == unknown) batch.label_of_id[id] = find_label(sets.labels()[id]);
        batch.cells.push_back(batch.label_of_id[id]);
      }
      batch.ends.push_back(static_cast<std::uint32_t>(batch.cells.size()));
      if (settings_.key)
        batch.keys.push_back(
            identify(rows, row, rows.column(*settings_.key).identities()[row], MissingKey::stands_alone));
    }
  }

  std::uint32_t find_label(const std::string& spelling) const {
    const std::optional<std::size_t> label = labels_.keys().find(respeller_(make_key({spelling})));
    if (!label) throw_changed(job().table.name());
    return static_cast<std::uint32_t>(*label);
  }

  ByLabelSets settings_;
  std::uint64_t rows_ = 0;
  Tally<std::uint64_t> labels_;  // those that some row has
  Respeller respeller_;
};

}  // namespace

std::unique_ptr<Method> make_method(const ByLabelSets& settings, const Job& job) {
  return std::make_unique<LabelSetMethod>(settings, job);
}

}  // namespace stratfold
