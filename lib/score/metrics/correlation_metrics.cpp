// Pearson's correlation of the actuals and the predictions, and Spearman's, which is that of their ranks.
#include "score/metrics/families.hpp"
#include "score/statistics/row_sums.hpp"
#include "score/statistics/value_pairs.hpp"

namespace stratfold {
namespace {

constexpr std::string_view constant_column = "the actuals or the predictions are all equal";

constexpr Metric pearson{.name = "pearson",
                         .undefined_when = constant_column,
                         .exactness = Exactness::digits,
                         .better = Better::higher,
                         .range = {-1, 1}};
constexpr Metric spearman{.name = "spearman",
                          .undefined_when = constant_column,
                          .exactness = Exactness::digits,
                          .better = Better::higher,
                          .range = {-1, 1},
                          .takes_weights = false};

// From sums of the products and of the squares of the distances from the means, at any common factor.
Figure correlation(const BigNumber& products, const BigNumber& squares, const BigNumber& other_squares) {
  if (squares.units == 0 || other_squares.units == 0) return {};
  const BigNumber size{abs(products.units), products.scale};
  return Figure::root((products * size).fraction() / (squares * other_squares).fraction());
}

// The sums of a, p, a^2, p^2 and a * p, for the actual a and the prediction p.
class Products final : public RowSums {
 public:
  explicit Products(bool weighted)
      : RowSums("products", {},
                {term([](const Amount& a, const Amount& /*p*/) { return a; }, true),
                 term([](const Amount& /*a*/, const Amount& p) { return p; }, true),
                 term([](const Amount& a, const Amount& /*p*/) { return a * a; }, false),
                 term([](const Amount& /*a*/, const Amount& p) { return p * p; }, false),
                 term([](const Amount& a, const Amount& p) { return a * p; }, true)},
                weighted) {}

  // Without weights, all five in one pass.
  void add(const ScoredRows& batch) override {
    if (batch.weights) return RowSums::add(batch);
    TermSums* const cells = cells_by_segment(batch);
    batch.for_each_known([&](std::size_t row) {
      const Amount a(batch.actual_values[row]);
      const Amount p(batch.predicted_values[0][row]);
      TermSums& sums = cells[batch.segments[row]];
      sums.add_rows(1, 5);
      a.add_to(sums[0]);
      p.add_to(sums[1]);
      a.add_to(sums[2], a);
      p.add_to(sums[3], p);
      a.add_to(sums[4], p);
    });
  }

 private:
  static RowTerm term(Amount (*of_row)(const Amount&, const Amount&), bool may_be_negative) {
    const auto put = [of_row](const ScoredRows& batch, RowAmounts& amounts) {
      batch.for_each_known([&](std::size_t row) {
        amounts.put(row, of_row(Amount(batch.actual_values[row]), Amount(batch.predicted_values[0][row])));
      });
    };
    return {put, may_be_negative};
  }
};

class PearsonScorer final : public SummedScorer {
 public:
  using SummedScorer::SummedScorer;

 private:
  void put(const Summed::Totals& totals, Sheet& sheet) override {
    const auto& [weight, sums] = totals;
    const BigNumber& a = sums[0];
    const BigNumber& p = sums[1];
    const BigNumber actuals = weight * sums[2] - a * a;
    const BigNumber predictions = weight * sums[3] - p * p;
    // Only a damaged state makes one negative.
    const bool is_sound = actuals.units >= 0 && predictions.units >= 0;
    sheet.put(pearson, is_sound ? correlation(weight * sums[4] - a * p, actuals, predictions) : Figure());
  }
};

class SpearmanScorer final : public Scorer {
 public:
  explicit SpearmanScorer(PairedValues* values) : values_(values) {}

  void score(Segments segments, Sheet& sheet) override {
    put(ranks_of(as_one_block(segments)).sums_without(1), sheet);
  }
  void score_without_each(Segments /*segments*/, const Blocks& blocks, std::span<Sheet> sheets) override {
    PairRanks ranks = ranks_of(blocks);
    for (std::size_t block = 0; block < blocks.size(); ++block) put(ranks.sums_without(block), sheets[block]);
  }

 private:
  PairRanks ranks_of(const Blocks& blocks) const {
    std::vector<PairRanks::Part> parts;
    for (std::size_t block = 0; block < blocks.size(); ++block)
      values_->for_each_cell(blocks[block], [&](std::size_t cell) {
        parts.push_back({&(*values_)[cell], block});
      });
    return PairRanks(parts);
  }
  static void put(const PairRanks::Sums& sums, Sheet& sheet) {
    sheet.put(spearman, correlation(sums.products, sums.squares[0], sums.squares[1]));
  }

  PairedValues* values_;
};

std::unique_ptr<Scorer> make_pearson_scorer(const ScoreRequest& request, Statistics& statistics) {
  if (!request.has(pearson)) return nullptr;
  return std::make_unique<PearsonScorer>(*keep_in(statistics, std::make_unique<Products>(request.weighted)));
}

std::unique_ptr<Scorer> make_spearman_scorer(const ScoreRequest& request, Statistics& statistics) {
  if (!request.has(spearman)) return nullptr;
  return std::make_unique<SpearmanScorer>(keep_in(statistics, std::make_unique<PairedValues>()));
}

}  // namespace

Family pearson_family() {
  return {{&pearson}, make_pearson_scorer};
}

Family spearman_family() {
  return {{&spearman}, make_spearman_scorer};
}

}  // namespace stratfold
