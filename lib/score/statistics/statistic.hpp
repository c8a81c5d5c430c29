// A statistic is what is kept of one model's rows: an exact accumulator, or cell, for each key. It owns the
// steps that threads and files need: add, seal and merge. One that shards store also has encode and decode.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "score/statistics/scored_rows.hpp"

namespace stratfold {

// A key is a segment's fields, and then up to three of these.
enum class KeyField : std::uint8_t {
  actual,     // a label
  predicted,  // a label
  base,       // the label that the base of a comparison predicts
  verdict,    // for a prediction that is a number: how many thresholds it reaches, unless it is missing
  number,     // a count or a place, or NA
};
using KeySchema = std::vector<KeyField>;

// Reads the numbers on the lines of states. Each call gives nothing for a malformed one.
class StateValues {
 public:
  // Also nothing once all the rows read pass what a histogram can count.
  std::optional<std::uint64_t> rows(std::string_view digits);
  std::optional<BigNumber> sum(std::string_view text, bool may_be_negative = false);
  // One that a table could hold, or the difference of two.
  std::optional<Ordinal> value(std::string_view text);

 private:
  std::uint64_t rows_ = 0;
  Decimal decimal_;
};

// The one spelling that a state has for the number.
std::string state_text(const BigNumber& value);

// The numbers of some segments, as find_segments gave them out.
using Segments = std::span<const std::size_t>;
// The segments of each block of the jackknife.
using Blocks = std::vector<std::vector<std::size_t>>;

inline Blocks as_one_block(Segments segments) {
  return {std::vector(segments.begin(), segments.end())};
}

class Statistic {
 public:
  // Cells from `begin` to before `end`.
  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  explicit Statistic(KeySchema schema) : schema_(std::move(schema)) {}
  virtual ~Statistic() = default;

  const KeySchema& schema() const { return schema_; }

  // A statistic is filled by one thread's batches, and then sealed.
  virtual void add(const ScoredRows& rows) = 0;
  virtual void seal(const IdNames& names) = 0;

  // The rest is for a sealed statistic. `other` must have been made in the same way.
  virtual void merge(Statistic& other) = 0;
  // Gives each cell the key rename(key), merging those that meet.
  virtual void rekey(const std::function<std::string(std::string_view)>& rename) = 0;
  // In byte order, one for each cell.
  virtual const StringList& keys() const = 0;
  // The rows with a known actual that the cell has taken in.
  virtual std::uint64_t rows(std::size_t cell) const = 0;

  // The cells of the segment that has this key.
  Range cells_of(std::string_view segment) const;
  // Finds the cells of many segments at once. Their keys have so many fields, and are in byte order.
  void find_segments(const StringList& segments, std::size_t fields);
  // This needs find_segments, and skips the cells that have no rows.
  template <class Visit>
  void for_each_cell(Segments segments, Visit visit) const {
    for (const std::size_t segment : segments) {
      for (std::size_t cell = ranges_[segment].begin; cell < ranges_[segment].end; ++cell) {
        if (rows(cell) > 0) visit(cell);
      }
    }
  }
  // The last field of the key of a segment that has cells. This needs find_segments.
  std::string_view last_field_of(std::size_t segment) const {
    return key_prefix(key_suffix(keys()[ranges_[segment].begin], segment_fields_ - 1), 1);
  }
  // A field of the schema, escaped as it is in the key.
  std::string_view field(std::size_t cell, std::size_t index) const {
    return key_prefix(key_suffix(keys()[cell], segment_fields_ + index), 1);
  }
  // That of a KeyField::number; nothing for NA.
  std::optional<std::uint64_t> number(std::size_t cell, std::size_t index) const;

 protected:
  // How many of a key's fields are its segment's.
  void set_segment_fields(std::size_t count) { segment_fields_ = count; }

 private:
  KeySchema schema_;
  std::size_t segment_fields_ = 0;
  std::vector<Range> ranges_;
};

// A statistic that can be written as lines of a state, and filled from them in place of rows.
class StoredStatistic : public Statistic {
 public:
  using Fields = std::span<const std::string_view>;
  using Emit = std::function<void(const std::vector<std::string>& values)>;

  // `name` is the kind of its lines, and each has `value_count` fields after the key.
  StoredStatistic(std::string_view name, KeySchema schema, std::size_t value_count)
      : Statistic(std::move(schema)), name_(name), value_count_(value_count) {}

  std::string_view name() const { return name_; }
  std::size_t value_count() const { return value_count_; }

  // False if the values are malformed.
  virtual bool decode(const std::string& key, Fields values, StateValues& reader) = 0;
  virtual void seal_decoded() = 0;
  // Once it is sealed: calls `emit` for each line that the cell needs.
  virtual void encode(std::size_t cell, const Emit& emit) = 0;

 private:
  std::string_view name_;
  std::size_t value_count_;
};

using Statistics = std::vector<std::unique_ptr<Statistic>>;

}  // namespace stratfold
