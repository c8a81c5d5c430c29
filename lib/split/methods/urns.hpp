// Draws each row's part from what is left of its class's quotas, so that every assignment that fits a plan is
// equally likely. Users keep seeds: no result may change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "quota/plan.hpp"
#include "split/methods/method.hpp"
#include "split/methods/random.hpp"

namespace stratfold {

class Urns {
 public:
  // Every class of the plan has a row.
  Urns(const Plan& plan, Random random);

  // For the next rows, whose tags are their classes: sets parts[row * stride], unless the row has no tag.
  // False if a class has more rows than were planned.
  bool draw(std::span<const Tag> classes, Part* parts, std::size_t stride = 1);
  // The stream, after the draws so far.
  Random random() const { return random_; }

 private:
  std::uint64_t build(std::span<const Quota> quotas, std::size_t low);

  Random random_;
  std::vector<std::size_t> starts_;
  std::vector<Part> parts_;
  // A draw u, below the class's rows left, picks the first quota whose running total exceeds u. To find it in
  // log(parts) steps, the quotas [low, high) of a class form a tree: left_[middle] is the total of [low,
  // middle), and left_[low] of the whole class holds the total of all.
  std::vector<std::uint64_t> left_;
};

}  // namespace stratfold
