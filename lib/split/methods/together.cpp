// The method of --keep-together: a search puts whole bundles into the parts.
#include "split/methods/bundle_tally.hpp"
#include "split/methods/bundles.hpp"
#include "split/methods/methods.hpp"
#include "split/methods/planner.hpp"
#include "split/methods/stored_parts.hpp"

namespace stratfold {
namespace {

class BundleMethod final : public StoredMethod {
 public:
  BundleMethod(const ByBundle& settings, const Job& job)
      : StoredMethod(job), key_(settings.key), strata_(job) {}

  void prepare() override {
    const SplitRequest& request = job().request;
    const std::vector<std::uint64_t> weights = part_weights(request, strata_.counts(), job().table.name());
    const Bundles bundles = read_bundles();
    PlanReview review(request, strata_.classes(), weights);
    for (Random& random : round_streams(request)) {
      const std::vector<Part> parts = place_bundles(bundles.counts, weights, random);
      review.add(Balance(outcome(bundles.counts, parts), weights.size()));
      add_round(bundles.parts_of_rows(parts));
    }
    doubt_rounded_parts(request, weights, job().observer);
    review.warn_of_absence(job().observer);
    review.warn_of_drift(bundle_drift_advice(), job().observer);
  }

 private:
  Bundles read_bundles() const {
    Bundler bundler(strata_.rows());
    visit_identified(job().table, strata_, key_, MissingKey::stands_alone,
                     [&](std::span<const IdentifiedRow> rows) { bundler.add(rows); });
    return std::move(bundler).finish(strata_.counts().size(), job());
  }

  Plan outcome(const BundleCounts& bundles, std::span<const Part> parts) const {
    const std::vector<std::uint32_t> totals(strata_.counts().begin(), strata_.counts().end());
    BundleTally tally(totals, job().request.parts.size());
    for (std::size_t bundle = 0; bundle < parts.size(); ++bundle) {
      for (const auto [label, rows] : cells_of(bundles, bundle)) tally.add(label, parts[bundle], rows);
    }
    return tally.plan(totals.size());
  }

  Handle<IdentityColumn> key_;
  Strata strata_;
};

}  // namespace

std::unique_ptr<Method> make_method(const ByBundle& settings, const Job& job) {
  return std::make_unique<BundleMethod>(settings, job);
}

}  // namespace stratfold
