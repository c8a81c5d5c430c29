// The part of a statistic that is the same for every type of cell: keeping, sorting and merging the cells. A
// statistic derives from it, and says how to add a batch; one that is stored also how to write and read a
// cell.
#pragma once

#include <map>
#include <utility>

#include "base/tally/tally.hpp"
#include "score/statistics/cell_index.hpp"

namespace stratfold {

// A Cell has rows() and merge(Cell&&).
template <class Cell, class Base = Statistic>
class Tallied : public Base {
 public:
  using Base::Base;

  Cell& operator[](std::size_t cell) { return tally_.cells()[cell]; }
  // In place of adding and sealing.
  void assign(Tally<Cell> tally) { tally_ = std::move(tally); }

  void seal(const IdNames& names) override {
    const KeySchema& fields = this->schema();
    this->set_segment_fields(names.segment_fields);
    const StringList all = fields.empty() ? keep_seen_segments(names) : index_.take_keys(fields, names);
    tally_ = Tally<Cell>(all, std::exchange(cells_, {}));
  }

  void merge(Statistic& other) final { tally_.merge(std::move(static_cast<Tallied&>(other).tally_)); }
  void rekey(const std::function<std::string(std::string_view)>& rename) final { tally_.rekey(rename); }
  const StringList& keys() const final { return tally_.keys(); }
  std::uint64_t rows(std::size_t cell) const final { return tally_.cells()[cell].rows(); }

 protected:
  // For an empty schema: the cells, by segment id. The segments of unknown rows are kept too.
  Cell* cells_by_segment(const ScoredRows& batch) {
    cells_.resize(batch.segment_count);
    if (!batch.unknown.empty()) unknown_segments_.resize(batch.segment_count);
    for (const std::uint32_t row : batch.unknown) unknown_segments_[batch.segments[row]] = true;
    return cells_.data();
  }
  // For any other: the number of a key's cell, which is made if it is new.
  std::uint32_t cell_id(std::uint32_t segment, std::uint32_t first, std::uint32_t second = 0,
                        std::uint32_t third = 0) {
    const std::uint32_t id = index_.find(segment, first, second, third);
    if (id == made_) [[unlikely]] {
      cells_.emplace_back();
      ++made_;
    }
    return id;
  }
  Cell& open_cell(std::uint32_t id) { return cells_[id]; }

 private:
  // Some segments have an id only for rows that take no part.
  StringList keep_seen_segments(const IdNames& names) {
    unknown_segments_.resize(cells_.size());
    StringList kept;
    std::string key;
    for (std::uint32_t id = 0; id < cells_.size(); ++id) {
      if (cells_[id].rows() == 0 && !unknown_segments_[id]) continue;
      if (kept.size() != id) cells_[kept.size()] = std::move(cells_[id]);
      key.clear();
      names.append_segment(id, key);
      kept.push_back(key);
    }
    cells_.resize(kept.size());
    return kept;
  }

  CellIndex index_;
  std::vector<Cell> cells_;
  std::uint32_t made_ = 0;
  std::vector<bool> unknown_segments_;
  Tally<Cell> tally_;
};

template <class Cell>
class Stored : public Tallied<Cell, StoredStatistic> {
 public:
  using Fields = StoredStatistic::Fields;
  using Tallied<Cell, StoredStatistic>::Tallied;

  bool decode(const std::string& key, Fields values, StateValues& reader) final {
    return decode_cell(decoded_[key], values, reader);
  }
  void seal_decoded() final { this->assign(Tally<Cell>(std::exchange(decoded_, {}))); }

 protected:
  virtual bool decode_cell(Cell& cell, Fields values, StateValues& reader) = 0;

 private:
  std::map<std::string, Cell> decoded_;
};

}  // namespace stratfold
