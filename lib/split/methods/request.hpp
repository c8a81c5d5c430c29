// Which parts strat-split and strat-fold are asked for, whatever the method that fills them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "quota/share.hpp"
#include "split/methods/random.hpp"

namespace stratfold {

// Parts of given sizes, and last the rest.
struct Holdouts {
  std::vector<Size> sizes;
  Rounding rounding = Rounding::down;
  std::uint64_t at_least = 0;
  bool ties_by_seed = false;
  bool ties_were_chosen = false;  // by the user
};

// Parts of equal size.
struct Folds {
  std::size_t repeats = 1;
};

// A sample with as many rows of one class as of another, and the rest.
struct PerClass {
  std::optional<std::uint64_t> rows;  // or else those of the smallest class
};

struct SplitRequest {
  std::vector<std::string> parts;
  std::variant<Holdouts, Folds, PerClass> shape;
  std::uint64_t seed = 0;
  std::uint64_t bins = 0;       // 0 unless the first label is a number
  bool keeps_together = false;  // the method's key is that of --keep-together

  bool has_folds() const { return std::holds_alternative<Folds>(shape); }
  std::size_t rounds() const { return has_folds() ? std::get<Folds>(shape).repeats : 1; }
};

// The random stream of each round.
inline std::vector<Random> round_streams(const SplitRequest& request) {
  Random seeds(request.seed);
  std::vector<Random> streams;
  while (streams.size() < request.rounds()) streams.emplace_back(seeds.next());
  return streams;
}

}  // namespace stratfold
