// Gives the labelled rows their parts, in the order of the input.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "assign/random.hpp"
#include "assign/strata.hpp"
#include "quota/plan.hpp"

namespace stratfold {

class Assigner {
 public:
  virtual ~Assigner() = default;
  // For the next rows; those of no_class are passed over. False if there are more rows than were counted.
  virtual bool assign(std::span<const ClassIndex> classes, std::span<Part> parts) = 0;
};

// Draws each row's part from what is left of its class's quotas.
std::unique_ptr<Assigner> draw_from_urns(const Plan& plan, Random random);

// Hands out parts that were worked out beforehand, one for each labelled row.
std::unique_ptr<Assigner> replay(std::vector<Part> parts);

}  // namespace stratfold
