#include "score/input/blocks.hpp"

#include <algorithm>
#include <string>

#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"
#include "table/columns/identity.hpp"
#include "table/rows/rows.hpp"

namespace stratfold {
namespace {

constexpr std::size_t block_count = 100;

// A part's field in a key is its block, followed by before_unit and the unit if the part holds only one. The
// part of the rows that count nowhere has uncounted_field.
constexpr char before_unit = ':';
constexpr std::string_view uncounted_field = "-";

// The outputs of SplitMix64, from a seed of 0.
std::uint64_t hash_of_row(std::uint64_t number) {
  return mix((number + 1) * 0x9e3779b97f4a7c15);
}

}  // namespace

void BlockDealer::deal(const Rows& rows, const ScoredRows& batch) {
  ids_.resize(batch.size);
  divisions_.resize(batch.segment_count);
  const auto part_of = [&](std::size_t row) {
    const std::uint32_t segment = batch.segments[row];
    if (!batch.has_weight(row)) return uncounted_part(segment);
    const bool in_cluster = batch.clusters && !batch.clusters[row].missing;
    const Digest unit = in_cluster ? batch.clusters[row].digest : Digest{0, rows.number(row)};
    const auto block =
        static_cast<std::uint32_t>((in_cluster ? unit.low : hash_of_row(unit.low)) % block_count);
    if (divisions_[segment].is_dealt) return part_of_block(segment, block);
    const auto add = [&] { return add_unit({segment, block, unit}); };
    return in_cluster ? clusters_.find(unit.low + segment, unit.high, add) : add();
  };
  batch.for_each_known([&](std::size_t row) { ids_[row] = part_of(row); });
  // These only show that their group exists.
  for (const std::uint32_t row : batch.unknown) ids_[row] = uncounted_part(batch.segments[row]);
}

std::uint32_t BlockDealer::add_part(const Part& part) {
  parts_.push_back(part);
  return next_id(parts_.size() - 1);
}

// Once a segment has more units than blocks, it is dealt: in each block, one of the parts that it has so far
// takes all the later rows.
std::uint32_t BlockDealer::add_unit(const Part& unit) {
  Division& division = divisions_[unit.segment];
  if (division.parts.size() < block_count) return division.parts.emplace_back(add_part(unit));
  std::vector<std::uint32_t> by_block(block_count, no_part);
  for (const std::uint32_t part : division.parts) by_block[parts_[part].block] = part;
  division.parts = std::move(by_block);
  division.is_dealt = true;
  return part_of_block(unit.segment, unit.block);
}

std::uint32_t BlockDealer::part_of_block(std::uint32_t segment, std::uint32_t block) {
  std::uint32_t& part = divisions_[segment].parts[block];
  if (part == no_part) part = add_part({segment, block});
  return part;
}

std::uint32_t BlockDealer::uncounted_part(std::uint32_t segment) {
  std::uint32_t& part = divisions_[segment].uncounted;
  if (part == no_part) part = add_part({segment});
  return part;
}

ScoredRows BlockDealer::divided(ScoredRows batch) const {
  batch.segments = ids_.data();
  batch.segment_count = parts_.size();
  return batch;
}

IdNames BlockDealer::divided(IdNames names) const {
  names.append_segment = [this, has_fields = names.segment_fields > 0, append_whole = names.append_segment](
                             std::uint32_t id, std::string& key) {
    const auto& [segment, block, unit] = parts_[id];
    const Division& division = divisions_[segment];
    append_whole(segment, key);
    if (has_fields) key += field_separator;
    key += id == division.uncounted ? std::string(uncounted_field) : std::to_string(block);
    if (id == division.uncounted || division.is_dealt) return;
    (key += before_unit) += std::to_string(unit.low);
    if (unit.high != 0) (key += before_unit) += std::to_string(unit.high);
  };
  ++names.segment_fields;
  return names;
}

Blocks blocks_of(Segments segments, const Statistic& row_counts) {
  Blocks blocks;
  bool any_dealt = false;
  for (const std::size_t segment : segments) {
    const std::string_view field = row_counts.last_field_of(segment);
    if (field == uncounted_field) continue;
    any_dealt |= field.find(before_unit) == field.npos;
    blocks.push_back({segment});
  }
  if (!any_dealt && blocks.size() <= block_count) return blocks;

  Blocks dealt(block_count);
  for (const std::vector<std::size_t>& part : blocks) {
    const std::string_view field = row_counts.last_field_of(part.front());
    dealt[parse_count(field.substr(0, field.find(before_unit))).value()].push_back(part.front());
  }
  std::erase(dealt, std::vector<std::size_t>());
  return dealt;
}

}  // namespace stratfold
