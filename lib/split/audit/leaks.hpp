// Finds keys and rows that are in more than one part, and doubts what could hide such a leak.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/tally/digest_index.hpp"
#include "split/audit/head_survey.hpp"
#include "split/audit/row_content.hpp"

namespace stratfold {

// What is in more than one part, for a later pass to find again.
struct Leaks {
  DigestIndex keys;
  DigestIndex rows;
  Identifiers identifiers;
  bool compares_identifiers = false;

  // For a row that is in a part: the number of its leak among those of that kind, if it has one.
  std::optional<std::uint32_t> of_key(const Identity& key) const {
    return key.missing ? std::nullopt : keys.find(key.digest);
  }
  std::optional<std::uint32_t> of_row(const RowDigests& row) const {
    return rows.find(compares_identifiers ? row.with_identifiers : row.without_identifiers);
  }
};

class LeakFinder {
 public:
  LeakFinder(const Table& table, const AuditRequest& request, Observer& observer);

  // Its share of the table's pass.
  Pass work();
  // Once, after that pass: raises its doubts and warnings.
  void review();

  Faults shared_keys() const { return faults(keys_); }
  Faults shared_rows() const { return faults(fate_ == Fate::compared ? whole_rows_ : rows_); }
  // Call it once, since it empties the finder's indexes.
  Leaks take_leaks();

 private:
  // Whether identifiers count in a row's digest. They do in a list of ids and labels, and that question stays
  // open until the first rows have been seen.
  enum class Fate : std::uint8_t { open, compared, left_out };

  struct Sighting {
    Digest digest;
    Place place;
    std::uint32_t part;  // the thread's id for it
  };
  struct Origin {
    Place place;
    std::uint32_t part : 31;
    std::uint32_t reported : 1;
  };
  struct Leak {
    std::string text;
    Origin first;
    Origin second;
  };
  // Where each digest was first seen.
  struct Watch {
    DigestIndex index;
    LargeVector<Origin> origins;
    std::uint64_t leaks = 0;
    std::vector<Leak> first_leaks;

    DigestIndex take_leaks();
  };
  struct RoundedKey {
    Place place;
    std::string value;
  };
  struct alignas(64) Worker {
    RowContent content;
    const Rows* batch = nullptr;
    std::vector<Sighting> keys = {};
    std::vector<Sighting> rows = {};        // without their identifiers
    std::vector<Sighting> whole_rows = {};  // with them
    std::vector<std::uint32_t> parts = {};  // the number for each id
    std::optional<RoundedKey> rounded = {};
    std::string scratch = {};
  };

  void begin();
  void add(Worker& worker, const Rows& rows) const;
  void end_chunk(Worker& worker, const ChunkEnd& end);
  void number_parts(Worker& worker);
  void survey_keys(const Worker& worker, BatchReader& reader);
  void survey_rows(Worker& worker, BatchReader& reader);
  void settle_fate();
  void check(Watch& watch, const Worker& worker, const std::vector<Sighting>& sightings, BatchReader& reader);
  void review_rows();
  std::string describe(const Origin& origin) const;
  Faults faults(const Watch& watch) const;

  const Table& table_;
  const AuditRequest& request_;
  Observer& observer_;
  Identifiers identifiers_;
  std::atomic<Fate> fate_ = Fate::left_out;
  std::map<std::string, std::size_t, std::less<>> other_values_;  // while it is open, the rows of each
  Watch keys_;
  Watch rows_;
  Watch whole_rows_;
  HeadSurvey key_heads_{table_};
  HeadSurvey row_heads_{table_};
  std::optional<RoundedKey> rounded_;
  std::vector<Worker> workers_;
  std::map<std::string, std::uint32_t, std::less<>> part_numbers_;
  std::vector<std::string> part_names_;
};

}  // namespace stratfold
