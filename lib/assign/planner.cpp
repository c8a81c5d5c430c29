#include "assign/planner.hpp"

#include <numeric>

#include "diag/diagnostic.hpp"

namespace stratfold {
namespace {

void check_at_least(const SplitRequest& request, Counts counts, Counts sizes, const std::string& source) {
  const std::vector<std::uint64_t> least = least_sizes(counts, sizes.size(), request.at_least);
  const std::uint64_t rows = std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
  for (std::size_t part = 0; part < sizes.size(); ++part) {
    if (sizes[part] >= least[part]) continue;
    const std::string cure = sizes.size() == 2 ? "hold out " + range_of(least[0], rows - least[1], "row")
                                               : concat("leave it ", least[part], " or more");
    throw Error(source, 0,
                concat("with ", count_of(sizes[part], "row"), ", ", request.parts[part], " cannot keep ",
                       request.at_least, " of each class; ", cure, ", or lower --at-least"));
  }
}

template <class Index>
std::vector<Index> shuffled_indexes(std::size_t count, Random& random) {
  std::vector<Index> indexes(count);
  std::iota(indexes.begin(), indexes.end(), Index{0});
  random.shuffle(indexes);
  return indexes;
}

}  // namespace

std::vector<std::uint64_t> part_weights(const SplitRequest& request, Counts counts,
                                        const std::string& source) {
  const std::uint64_t rows = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  if (request.folds) {
    if (request.parts.size() > rows) {
      throw Error(source, 0,
                  concat(request.parts.size(), " folds are more than the ", count_of(rows, "row"),
                         " with a known label; lower -k"));
    }
    std::vector<std::uint64_t> ones(request.parts.size(), 1);
    return ones;
  }
  Integer held_out;
  for (const Size& size : request.sizes) held_out += size.rows(rows, request.rounding);
  if (held_out > rows) {
    throw Error(source, 0,
                concat("a hold-out of ", held_out, " is more than the ", count_of(rows, "row"),
                       " with a known label; ask for 0 to ", rows));
  }
  std::vector<std::uint64_t> sizes;
  sizes.reserve(request.parts.size());
  for (const Size& size : request.sizes) sizes.push_back(size.rows(rows, request.rounding).to_count());
  sizes.push_back(rows - held_out.to_count());
  check_at_least(request, counts, sizes, source);
  return sizes;
}

Plan make_plan(const SplitRequest& request, Counts counts, Counts weights, Random& random) {
  if (!request.folds && !request.ties_by_seed) return plan_parts(counts, weights, request.at_least);
  const std::vector<std::size_t> order = shuffled_indexes<std::size_t>(counts.size(), random);
  std::vector<std::uint64_t> shuffled_counts(order.size());
  std::vector<std::size_t> positions(order.size());
  for (std::size_t position = 0; position < order.size(); ++position) {
    shuffled_counts[position] = counts[order[position]];
    positions[order[position]] = position;
  }
  const Plan shuffled = request.folds
                            ? plan_folds(shuffled_counts, shuffled_indexes<Part>(weights.size(), random))
                            : plan_parts(shuffled_counts, weights, request.at_least);
  Plan plan;
  for (const std::size_t position : positions) {
    for (const auto [part, rows] : shuffled.of(position)) plan.add(part, rows);
    plan.end_class();
  }
  return plan;
}

}  // namespace stratfold
