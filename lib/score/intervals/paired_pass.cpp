#include "score/intervals/paired_pass.hpp"

#include <algorithm>

#include "base/tally/interner.hpp"

namespace stratfold {
namespace {

// The start of its units' keys. Groups that count as one get the same, whichever spelling the report has.
std::string unit_prefix(std::string_view group, Spelling spelling) {
  std::vector<std::string> names = key_values(group);
  for (std::string& name : names) name = spelling.form(name);
  return make_key({make_key(names), ""});
}

}  // namespace

KeyRange::KeyRange(const StringList& keys, std::string_view prefix) {
  for (std::size_t above = keys.size(); begin < above;) {
    const std::size_t middle = begin + (above - begin) / 2;
    keys[middle] < prefix ? begin = middle + 1 : above = middle;
  }
  for (end = begin; end < keys.size() && keys[end].starts_with(prefix);) ++end;
}

// What one thread keeps.
class PairedPass::Worker {
 public:
  Worker(const ScoreRequest& request, const Design& design, std::size_t models, std::size_t thread)
      : request_(request), thread_(thread), pairings_(models - 1) {
    for (auto& own : pairings_) {
      for (std::size_t index = 0; index < request.metrics.size(); ++index) {
        const Metric& metric = *request.metrics[index];
        own.push_back(place_of(index) != index       ? nullptr
                      : metric.reads == Reads::label ? pair_labels(request)
                      : design.tests[index] == Test::delong
                          ? pair_scores(request)
                          : pair_losses(metric, design.tests[index], request));
      }
    }
  }

  // `bundles` is null if there are none.
  void add(std::span<const ScoredRows> by_model, const Identity* bundles) {
    const ScoredRows& base = by_model.front();
    if (bundles) find_bundles(base, bundles);
    segment_count_ = base.segment_count;
    for_each([&](std::size_t model, std::size_t /*place*/, Pairing& pairing) {
      pairing.add({base, by_model[model], bundles ? unit_ids_.data() : base.segments,
                   bundles ? bundles_.size() : segment_count_});
    });
  }

  void seal(std::span<const IdNames> by_model, bool bundled) {
    StringList units;
    for (std::uint32_t segment = 0; segment < segment_count_; ++segment) {
      std::string group;
      by_model.front().append_segment(segment, group);
      units.push_back(unit_prefix(group, request_.spelling));
    }
    if (bundled) units = take_bundle_keys(units);
    for_each([&](std::size_t model, std::size_t /*place*/, Pairing& pairing) {
      pairing.seal({by_model.front(), by_model[model], units});
    });
  }

  void merge(Worker& other) {
    for_each([&](std::size_t model, std::size_t place, Pairing& pairing) {
      pairing.merge(other.pairing(model, place));
    });
  }

  Pairing& pairing(std::size_t model, std::size_t metric) { return *pairings_[model - 1][place_of(metric)]; }

 private:
  struct Bundle {
    std::uint32_t segment;
    Digest digest;
  };

  // The metrics of labels share the pairing of the first of them.
  std::size_t place_of(std::size_t metric) const {
    const auto& metrics = request_.metrics;
    if (metrics[metric]->reads != Reads::label) return metric;
    return static_cast<std::size_t>(std::ranges::find(metrics, Reads::label, &Metric::reads) -
                                    metrics.begin());
  }

  void for_each(const auto& visit) {
    for (std::size_t other = 0; other < pairings_.size(); ++other) {
      for (std::size_t place = 0; place < pairings_[other].size(); ++place) {
        if (pairings_[other][place]) visit(other + 1, place, *pairings_[other][place]);
      }
    }
  }

  // A row without a key is a bundle of its own, under a digest that no other has.
  void find_bundles(const ScoredRows& batch, const Identity* identities) {
    unit_ids_.resize(batch.size);
    batch.for_each_known([&](std::size_t row) {
      const Digest digest =
          identities[row].missing ? Digest{bundles_.size(), thread_} : identities[row].digest;
      const auto open = [&] {
        bundles_.push_back({batch.segments[row], digest});
        return next_id(bundles_.size() - 1);
      };
      unit_ids_[row] = identities[row].missing
                           ? open()
                           : bundle_ids_.find(digest.low + batch.segments[row], digest.high, open);
    });
  }

  StringList take_bundle_keys(const StringList& prefixes) {
    bundle_ids_ = {};
    StringList keys;
    for (const auto& [segment, digest] : std::exchange(bundles_, {})) {
      std::string key(prefixes[segment]);
      append_field(key, {reinterpret_cast<const char*>(&digest), sizeof digest});
      keys.push_back(key);
    }
    return keys;
  }

  const ScoreRequest& request_;
  std::size_t thread_;
  std::vector<std::vector<std::unique_ptr<Pairing>>> pairings_;  // by model from 1 on, and by metric
  std::size_t segment_count_ = 0;
  Interner bundle_ids_;
  std::vector<Bundle> bundles_;
  std::vector<std::uint32_t> unit_ids_;
};

PairedPass::PairedPass(Table& table, const ScoreUses& uses, std::optional<Handle<IdentityColumn>> bundles,
                       ScoreRequest& request, const Design& design, Observer& observer)
    : request_(request), design_(design) {
  std::vector<std::unique_ptr<Worker>> workers(table.threads());
  BesideScores beside;
  beside.begin = [&](std::size_t models) {
    if (models < 2)
      throw Error(table.layout()->file, 0, "-p finds only one column, and so one model",
                  {"name the base and then the others"});
  };
  if (design.tests.front() != Test::corrected_t) {
    beside.add = [&](std::size_t thread, const Rows& rows, std::span<const ScoredRows> by_model) {
      if (!workers[thread])
        workers[thread] = std::make_unique<Worker>(request, design, by_model.size(), thread);
      workers[thread]->add(by_model, bundles ? rows.column(*bundles).identities() : nullptr);
    };
    beside.finish = [&](std::size_t thread, const Rows& /*rows*/, std::span<const IdNames> by_model) {
      workers[thread]->seal(by_model, bundles.has_value());
    };
  }
  scores_ = gather_scores(table, uses, request, observer, beside);

  std::erase(workers, nullptr);
  for (std::size_t step = 1; step < workers.size(); step *= 2) {
    for (std::size_t i = 0; i + step < workers.size(); i += 2 * step) workers[i]->merge(*workers[i + step]);
  }
  if (!workers.empty()) merged_ = std::move(workers.front());
}

PairedPass::~PairedPass() = default;

StandardError PairedPass::error(std::string_view group, std::size_t metric, std::size_t model) {
  return merged_->pairing(model, metric)
      .error({*request_.metrics[metric], design_.tests[metric], unit_prefix(group, request_.spelling),
              scores_.models.front().classes(), scores_.models[model].classes()});
}

}  // namespace stratfold
