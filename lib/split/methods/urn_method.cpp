#include "split/methods/urn_method.hpp"

#include <algorithm>

#include "split/methods/identified.hpp"
#include "split/methods/planner.hpp"

namespace stratfold {

std::unique_ptr<Method> make_method(const ByChance& /*settings*/, const Job& job) {
  return std::make_unique<UrnMethod>(job);
}

void UrnMethod::prepare() {
  Planner planner(job_.request, strata_.classes(), job_.table.name());
  for (Random& random : round_streams(job_.request)) {
    const Plan plan = planner.plan(random);
    add_round(plan, random);
  }
  planner.review(job_.observer);
}

void UrnMethod::add_round(const Plan& plan, Random random) {
  if (urns_.empty() && !stored_ && urns_outgrow_rows()) {
    read_classes();
    stored_.emplace(classes_.size(), rounds());
  }
  Urns urns(plan, random);
  if (!stored_) return urns_.push_back(std::move(urns));
  std::vector<Part> parts(classes_.size());
  if (!urns.draw(classes_, parts.data())) throw_changed(job_.table.name());
  stored_->add_round(std::move(parts));
}

bool UrnMethod::assign(std::span<const Tag> tags, std::span<Part> parts) {
  if (stored_) return stored_->hand_out(tags, parts);
  for (std::size_t round = 0; round < urns_.size(); ++round) {
    if (!urns_[round].draw(tags, parts.data() + round, urns_.size())) return false;
  }
  return true;
}

// A quota takes up to 18 bytes in each round. Storing takes about 42 a row, and a band of 32 MB.
bool UrnMethod::urns_outgrow_rows() const {
  std::uint64_t quotas = 0;
  for (const std::uint64_t count : strata_.counts())
    quotas += std::min<std::uint64_t>(count, job_.request.parts.size());
  return quotas * rounds() > 3 * strata_.rows() + (1U << 21);
}

void UrnMethod::read_classes() {
  struct ChunkTags {
    Tagger classify;
    std::vector<Tag> classes = {};
  };
  classes_.reserve(strata_.rows());
  read_in_order(
      job_.table, [&] { return ChunkTags{tagger()}; },
      [](ChunkTags& batch, const Rows& rows) {
        batch.classes.resize(batch.classes.size() + rows.size());
        batch.classify(rows, std::span(batch.classes).last(rows.size()));
      },
      [&](ChunkTags& batch) {
        std::ranges::remove_copy(batch.classes, std::back_inserter(classes_), no_tag);
        batch.classes.clear();
      });
}

}  // namespace stratfold
