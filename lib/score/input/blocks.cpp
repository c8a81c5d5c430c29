#include "score/input/blocks.hpp"

#include <string>

namespace stratfold {
namespace {

constexpr std::uint64_t block_count = 100;

// The outputs of SplitMix64, from a seed of 0.
std::uint64_t hash_of_row(std::uint64_t number) {
  std::uint64_t word = (number + 1) * 0x9e3779b97f4a7c15;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

}  // namespace

void BlockDealer::deal(const Rows& rows, const ScoredRows& batch) {
  ids_.resize(batch.size);
  const auto place = [&](std::uint32_t segment, std::uint64_t block) {
    return index_.find(segment, block, [&] {
      segments_.emplace_back(segment, block);
      return next_id(segments_.size() - 1);
    });
  };
  batch.for_each_known([&](std::size_t row) {
    const bool in_cluster = batch.clusters && !batch.clusters[row].missing;
    const std::uint64_t word = in_cluster ? batch.clusters[row].digest.low : hash_of_row(rows.number(row));
    ids_[row] = place(batch.segments[row], word % block_count);
  });
  // These only show that their group exists.
  for (const std::uint32_t row : batch.unknown) ids_[row] = place(batch.segments[row], 0);
}

ScoredRows BlockDealer::divided(ScoredRows batch) const {
  batch.segments = ids_.data();
  batch.segment_count = segments_.size();
  return batch;
}

IdNames BlockDealer::divided(IdNames names) const {
  names.append_segment = [this, has_fields = names.segment_fields > 0, append_whole = names.append_segment](
                             std::uint32_t id, std::string& key) {
    append_whole(segments_[id].first, key);
    if (has_fields) key += field_separator;
    key += std::to_string(segments_[id].second);
  };
  ++names.segment_fields;
  return names;
}

}  // namespace stratfold
