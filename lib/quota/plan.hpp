// How many rows of each class go to each part.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace stratfold {

constexpr std::size_t max_parts = 10'000;
using Part = std::uint16_t;

struct Quota {
  Part part;
  std::uint64_t rows;

  bool operator==(const Quota&) const = default;
};

// Only quotas above zero are stored, so a plan is never larger than its table.
class Plan {
 public:
  // Adds to the current class. Parts must come in ascending order.
  void add(std::size_t part, std::uint64_t rows) {
    if (rows > 0) quotas_.push_back({static_cast<Part>(part), rows});
  }
  void end_class() { starts_.push_back(quotas_.size()); }

  std::size_t classes() const { return starts_.size() - 1; }
  std::span<const Quota> of(std::size_t index) const {
    return std::span(quotas_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }

 private:
  std::vector<Quota> quotas_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace stratfold
