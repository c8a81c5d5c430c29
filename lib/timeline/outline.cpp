#include "timeline/outline.hpp"

#include <bit>

namespace stratfold {

Outline::Outline(std::size_t buckets) : buckets_(std::bit_ceil(std::max<std::size_t>(buckets, 2))) {}

void Outline::reach(const Time& time) {
  extent_.add(time);
  const auto fits = [&] {
    return (extent_.last.nanos >> shift_) - (extent_.first.nanos >> shift_) <
           static_cast<Int128>(buckets_.size());
  };
  if (fits()) return;
  const std::vector<Time> kept = samples();
  while (!fits()) ++shift_;
  std::ranges::fill(buckets_, Extent());
  for (const Time& sample : kept) bucket_of(sample).add(sample);
}

// The joint extent is no shorter than the other's, so each of its buckets falls within one here.
void Outline::merge(Outline&& other) {
  for (const Time& sample : other.samples()) add(sample);
}

std::vector<Extent> Outline::filled() const {
  std::vector<Extent> filled;
  for (const Extent& bucket : buckets_) {
    if (!bucket.empty()) filled.push_back(bucket);
  }
  std::ranges::rotate(filled, std::ranges::min_element(filled, {}, &Extent::first));
  return filled;
}

std::vector<Time> Outline::samples() const {
  std::vector<Time> samples;
  for (const auto& [first, last] : filled()) samples.insert(samples.end(), {first, last});
  return samples;
}

Outline::Step Outline::largest_step() const {
  Step step;
  Time before = extent_.first;
  for (const auto& [first, last] : filled()) {
    step.at_least = std::max(step.at_least, first - before);
    step.at_most = std::max({step.at_most, step.at_least, last - first});
    before = last;
  }
  return step;
}

}  // namespace stratfold
