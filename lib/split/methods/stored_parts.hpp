// Keeps parts that were worked out beforehand, round by round, and hands them out row by row.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/io/scratch_file.hpp"
#include "split/methods/methods.hpp"

namespace stratfold {

// Rounds are kept in bands, each laid out row by row. One band stays in memory; several go to a nameless
// file, so that memory does not grow with rows times rounds.
class StoredParts {
 public:
  // A band holds about `band_parts` parts, but never fewer than `least_band` rounds.
  StoredParts(std::size_t rows, std::size_t rounds, std::size_t band_parts = std::size_t{1} << 24);

  static constexpr std::size_t least_band = 16;

  // The part of each row that has a tag, for the next round.
  void add_round(std::vector<Part> parts);
  // Does the work of Method::assign, once all rounds are added.
  bool hand_out(std::span<const Tag> tags, std::span<Part> parts);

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

// A base for the methods that work out every row's part before the last pass.
class StoredMethod : public Method {
 public:
  explicit StoredMethod(const Job& job) : job_(job) {}

  std::size_t rounds() const override { return job_.request.rounds(); }
  Tagger tagger() const override;
  bool assign(std::span<const Tag> tags, std::span<Part> parts) override {
    return stored_->hand_out(tags, parts);
  }

 protected:
  const Job& job() const { return job_; }
  // For prepare() to call once a round, with the part of each labelled row.
  void add_round(std::vector<Part> parts);

 private:
  Job job_;
  std::optional<StoredParts> stored_;
};

}  // namespace stratfold
