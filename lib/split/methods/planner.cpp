#include "split/methods/planner.hpp"

#include <algorithm>
#include <numeric>

#include "base/diag/diagnostic.hpp"
#include "base/text/sameness.hpp"

namespace stratfold {
namespace {

std::uint64_t sum_of_counts(Counts counts) {
  return std::reduce(counts.begin(), counts.end());
}

// The first part too small for `at_least` rows of each class, or the number of parts.
std::size_t first_cramped_part(Counts sizes, Counts least) {
  const auto cramped = std::ranges::mismatch(sizes, least, std::greater_equal<>()).in1;
  return static_cast<std::size_t>(cramped - sizes.begin());
}

std::vector<std::uint64_t> weights_of(const Holdouts& holdouts, const std::vector<std::string>& parts,
                                      Counts counts, const std::string& source) {
  const std::uint64_t rows = sum_of_counts(counts);
  Integer held_out;
  for (const Size& size : holdouts.sizes) held_out += size.rows(rows, holdouts.rounding);
  if (held_out > rows) {
    throw Error(source, 0,
                concat("a hold-out of ", held_out, " is more than the ", count_of(rows, "row"),
                       " with a known label"),
                {concat("ask for 0 to ", rows)});
  }
  std::vector<std::uint64_t> sizes;
  sizes.reserve(parts.size());
  for (const Size& size : holdouts.sizes) sizes.push_back(size.rows(rows, holdouts.rounding).to_count());
  sizes.push_back(rows - held_out.to_count());

  const std::vector<std::uint64_t> least = least_sizes(counts, sizes.size(), holdouts.at_least);
  const std::size_t part = first_cramped_part(sizes, least);
  if (part == sizes.size()) return sizes;
  throw Error(source, 0,
              concat("with ", count_of(sizes[part], "row"), ", ", parts[part], " cannot keep ",
                     holdouts.at_least, " of each class"),
              {sizes.size() == 2 ? "hold out " + range_of(least[0], rows - least[1], "row")
                                 : concat("leave it ", least[part], " or more"),
               "lower --at-least"});
}

std::vector<std::uint64_t> weights_of(const Folds& /*folds*/, const std::vector<std::string>& parts,
                                      Counts counts, const std::string& source) {
  if (const std::uint64_t rows = sum_of_counts(counts); parts.size() > rows) {
    throw Error(
        source, 0,
        concat(parts.size(), " folds are more than the ", count_of(rows, "row"), " with a known label"),
        {rows > 1 ? "lower -k" : "add rows"});
  }
  std::vector<std::uint64_t> ones(parts.size(), 1);
  return ones;
}

std::uint64_t rows_per_class(const PerClass& sample, Counts counts) {
  return sample.rows ? *sample.rows : std::ranges::min(counts);
}

std::vector<std::uint64_t> weights_of(const PerClass& sample, const std::vector<std::string>& /*parts*/,
                                      Counts counts, const std::string& /*source*/) {
  const std::uint64_t wanted = rows_per_class(sample, counts);
  std::uint64_t taken = 0;
  for (const std::uint64_t count : counts) taken += std::min(count, wanted);
  return {taken, sum_of_counts(counts) - taken};
}

template <class Index>
std::vector<Index> shuffled_indexes(std::size_t count, Random& random) {
  std::vector<Index> indexes(count);
  std::iota(indexes.begin(), indexes.end(), Index{0});
  random.shuffle(indexes);
  return indexes;
}

// What `make(counts)` gives when the classes come in a random order.
template <class Make>
Plan plan_shuffled(Counts counts, Random& random, Make make) {
  const std::vector<std::size_t> order = shuffled_indexes<std::size_t>(counts.size(), random);
  std::vector<std::uint64_t> shuffled_counts(order.size());
  std::vector<std::size_t> positions(order.size());
  for (std::size_t position = 0; position < order.size(); ++position) {
    shuffled_counts[position] = counts[order[position]];
    positions[order[position]] = position;
  }
  const Plan shuffled = make(shuffled_counts);
  Plan plan;
  for (const std::size_t position : positions) {
    for (const auto [part, rows] : shuffled.of(position)) plan.add(part, rows);
    plan.end_class();
  }
  return plan;
}

Plan plan_shape(const Holdouts& holdouts, Counts counts, Counts sizes, Random& random) {
  const auto make = [&](Counts in_order) { return plan_parts(in_order, sizes, holdouts.at_least); };
  return holdouts.ties_by_seed ? plan_shuffled(counts, random, make) : make(counts);
}

Plan plan_shape(const Folds& /*folds*/, Counts counts, Counts weights, Random& random) {
  return plan_shuffled(counts, random, [&](Counts in_order) {
    return plan_folds(in_order, shuffled_indexes<Part>(weights.size(), random));
  });
}

Plan plan_shape(const PerClass& sample, Counts counts, Counts /*weights*/, Random& /*random*/) {
  return plan_per_class(counts, rows_per_class(sample, counts));
}

Cure drop_the_classes() {
  return pass("--no-strata", " in place of -c, which balances no class");
}

Diagnostic describe_single_classes(const Tally<std::uint64_t>& classes) {
  const auto index = std::ranges::find(classes.cells(), 1) - classes.cells().begin();
  const std::string_view single = classes.keys()[static_cast<std::size_t>(index)];
  Cures cures{drop_the_classes(), pass("--ties", " seed")};
  if (Decimal number; Spelling().parse_number(key_prefix(single, 1), number))
    cures.insert(cures.begin(), pass("--bins", " B to balance ranges of the numbers"));
  return {concat("most classes have one row, such as ", quote_key(single),
                 ", so those rows would go by name and not by seed"),
          std::move(cures)};
}

}  // namespace

std::vector<std::uint64_t> part_weights(const SplitRequest& request, Counts counts,
                                        const std::string& source) {
  if (counts.empty()) throw Error(source, 0, "no row has a known label", {"check the input and --na"});
  return std::visit([&](const auto& shape) { return weights_of(shape, request.parts, counts, source); },
                    request.shape);
}

void doubt_rounded_parts(const SplitRequest& request, Counts weights, Observer& observer) {
  const auto* const holdouts = std::get_if<Holdouts>(&request.shape);
  if (!holdouts) return;
  const Integer rows = sum_of_counts(weights);
  std::vector<std::string> names;
  Integer least_held_out;
  for (std::size_t part = 0; part < holdouts->sizes.size(); ++part) {
    least_held_out += holdouts->sizes[part].rows(rows, Rounding::down);
    if (weights[part] == 0 && holdouts->sizes[part].rows(rows, Rounding::up) > 0)
      names.push_back(request.parts[part]);
  }
  const std::string problem = concat("of ", count_of(rows, "row"), ", rounding leaves none for ");
  if (!names.empty())
    observer.doubt(Doubt::empty, {problem + some_of(names, shown_faults),
                                  {"ask for a larger share", pass("--round", " up")}});
  if (weights.back() == 0 && least_held_out < rows)
    observer.doubt(Doubt::empty, {problem + request.parts.back(), {"hold out less", "drop --round"}});
}

Plan make_plan(const SplitRequest& request, Counts counts, Counts weights, Random& random) {
  return std::visit([&](const auto& shape) { return plan_shape(shape, counts, weights, random); },
                    request.shape);
}

Planner::Planner(const SplitRequest& request, const Tally<std::uint64_t>& classes, const std::string& source)
    : request_(request),
      classes_(classes),
      weights_(part_weights(request, classes.cells(), source)),
      review_(request, classes, weights_) {}

Plan Planner::plan(Random& random) {
  Plan plan = make_plan(request_, classes_.cells(), weights_, random);
  review_.add(plan);
  return plan;
}

void Planner::review(Observer& observer) const {
  std::visit([&](const auto& shape) { review(shape, observer); }, request_.shape);
}

void Planner::review(const Holdouts& holdouts, Observer& observer) const {
  doubt_rounded_parts(request_, weights_, observer);
  if (!holdouts.ties_by_seed && !holdouts.ties_were_chosen && review_.classes_are_single())
    observer.doubt(Doubt::ties, describe_single_classes(classes_));
  Cures cures;
  if (holdouts.at_least == 0 && review_.could_spread()) {
    const bool fits =
        first_cramped_part(weights_, least_sizes(classes_.cells(), weights_.size(), 1)) == weights_.size();
    cures.emplace_back(concat(fits ? "" : "make the small parts larger and ",
                              "pass --at-least 1, which bends the proportions"),
                       "--at-least");
  }
  review_.warn_of_absence(observer, std::move(cures));
}

void Planner::review(const Folds& /*folds*/, Observer& observer) const {
  review_.warn_of_absence(observer, review_.classes_are_single() ? Cures{drop_the_classes()} : Cures{});
}

// The rest is what the sample leaves, so a class that it lacks is no news.
void Planner::review(const PerClass& sample, Observer& observer) const {
  const std::uint64_t wanted = rows_per_class(sample, classes_.cells());
  std::vector<std::string> names;
  std::size_t smaller = 0;
  for (std::size_t label = 0; label < classes_.size(); ++label) {
    const std::uint64_t rows = classes_.cells()[label];
    if (rows < wanted && smaller++ < shown_faults)
      names.push_back(concat(quote_key(classes_.keys()[label]), " (", count_of(rows, "row"), ')'));
  }
  if (smaller == 0) return;
  observer.warn(concat(count_of(smaller, "class has", "classes have"), " fewer than ", wanted,
                       " rows, so the sample is not balanced: ", some_of(names, shown_faults, smaller)),
                {concat("lower --per-class to ", std::ranges::min(classes_.cells()))});
}

}  // namespace stratfold
