#include "assign/assigner.hpp"

namespace stratfold {
namespace {

// A draw u, below the class's rows left, picks the first quota whose running total exceeds u. To find it in
// log(parts) steps, the quotas [low, high) of a class form a tree: left_[middle] is the total of [low,
// middle), and left_[low] of the whole class holds the total of all.
class Urns : public Assigner {
 public:
  Urns(const Plan& plan, Random random) : random_(random) {
    starts_.push_back(0);
    for (std::size_t index = 0; index < plan.classes(); ++index) {
      const std::span<const Quota> quotas = plan.of(index);
      const std::size_t start = parts_.size();
      for (const Quota& quota : quotas) parts_.push_back(quota.part);
      left_.resize(parts_.size());
      left_[start] = build(quotas, start);
      starts_.push_back(parts_.size());
    }
  }

  bool assign(std::span<const ClassIndex> classes, std::span<Part> parts) override {
    Random random = random_;  // a local copy can stay in a register
    std::uint64_t* const left = left_.data();
    constexpr std::size_t lookahead = 12;
    const bool many_classes = left_.size() > 1 << 14;  // for the cache
    for (std::size_t row = 0; row < classes.size(); ++row) {
      if (many_classes && row + 2 * lookahead < classes.size()) {
        const ClassIndex later = classes[row + 2 * lookahead];
        const ClassIndex sooner = classes[row + lookahead];
        if (later != no_class) __builtin_prefetch(&starts_[later]);
        if (sooner != no_class) {
          __builtin_prefetch(&left[starts_[sooner]]);
          __builtin_prefetch(&parts_[starts_[sooner]]);
        }
      }
      if (classes[row] == no_class) continue;
      std::size_t low = starts_[classes[row]];
      std::size_t high = starts_[classes[row] + 1];
      if (left[low] == 0) return false;
      std::uint64_t draw = random.below(left[low]--);
      while (high - low > 1) {
        const std::size_t middle = low + (high - low) / 2;
        const std::uint64_t upper =
            -std::uint64_t{draw >= left[middle]};  // a mask, since a branch would be a coin toss
        draw -= left[middle] & upper;
        left[middle] += ~upper;
        low += (middle - low) & upper;
        high -= (high - middle) & ~upper;
      }
      parts[row] = parts_[low];
    }
    random_ = random;
    return true;
  }

 private:
  std::uint64_t build(std::span<const Quota> quotas, std::size_t low) {
    if (quotas.size() == 1) return quotas.front().rows;
    const std::size_t half = quotas.size() / 2;
    const std::uint64_t lower = left_[low + half] = build(quotas.first(half), low);
    return lower + build(quotas.subspan(half), low + half);
  }

  Random random_;
  std::vector<std::size_t> starts_;
  std::vector<Part> parts_;
  std::vector<std::uint64_t> left_;
};

class Replay : public Assigner {
 public:
  explicit Replay(std::vector<Part> parts) : parts_(std::move(parts)) {}

  bool assign(std::span<const ClassIndex> classes, std::span<Part> parts) override {
    for (std::size_t row = 0; row < classes.size(); ++row) {
      if (classes[row] == no_class) continue;
      if (next_ == parts_.size()) return false;
      parts[row] = parts_[next_++];
    }
    return true;
  }

 private:
  std::vector<Part> parts_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Assigner> draw_from_urns(const Plan& plan, Random random) {
  return std::make_unique<Urns>(plan, random);
}

std::unique_ptr<Assigner> replay(std::vector<Part> parts) {
  return std::make_unique<Replay>(std::move(parts));
}

}  // namespace stratfold
