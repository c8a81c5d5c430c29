// Keeps parts that were worked out beforehand, round by round, and hands them out row by row.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/io/scratch_file.hpp"
#include "split/methods/method.hpp"

namespace stratfold {

// Rounds are kept in bands, each laid out row by row. One band stays in memory; several go to a nameless
// file, so that memory does not grow with rows times rounds.
class StoredParts {
 public:
  // A band holds about `band_parts` parts, but never fewer than `least_band` rounds.
  StoredParts(std::size_t rows, std::size_t rounds, std::size_t band_parts = std::size_t{1} << 24);

  static constexpr std::size_t least_band = 16;

  // The part of each row that has a mark, for the next round.
  void add_round(std::vector<Part> parts);
  // Does the work of Method::assign, once all rounds are added.
  bool hand_out(std::span<const Mark> marks, std::span<Part> parts);

 private:
  std::size_t band_width(std::size_t first_round) const;

  std::size_t rows_;
  std::size_t rounds_;
  std::size_t band_rounds_;
  std::size_t added_ = 0;
  std::size_t next_row_ = 0;
  std::vector<Part> band_;
  std::optional<ScratchFile> spool_;
};

}  // namespace stratfold
