// Finds keys and rows that are in more than one part, and says where such a leak could be missed.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/tally/digest_index.hpp"
#include "split/audit/key_spelling.hpp"
#include "split/audit/request.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

class LeakFinder {
 public:
  LeakFinder(const Table& table, const AuditRequest& request)
      : table_(table), request_(request), workers_(table.threads()) {}

  // Its share of the table's pass.
  Pass work();

  void warn_of_blind_spots(Observer& observer) const;
  Faults shared_keys() const { return faults(keys_); }
  Faults shared_rows() const { return faults(rows_); }
  // The digests that are in more than one part: of the keys, or else of the rows. The finder has none left.
  DigestIndex take_leaks();

 private:
  struct Sighting {
    Digest digest;
    Place place;
    std::uint32_t part;    // the thread's id for it
    std::uint32_t doubts;  // an index into the thread's, of which the first stands for none
    std::string_view record;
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

    // Null if this is the first sighting.
    Origin* add(const Digest& digest, const Origin& here);
    const Origin* find(const Digest& digest) const;
  };
  struct alignas(64) Worker {
    const Rows* rows = nullptr;
    std::vector<Sighting> keys;
    std::vector<Sighting> whole_rows;
    std::vector<std::uint32_t> parts;  // the number for each id, under --in
    std::vector<OddSpelling> doubts = std::vector<OddSpelling>(1);
    KeySpellingCheck check_spelling;
  };

  void add(std::size_t thread, const Rows& rows);
  void end_chunk(std::size_t thread, const ChunkEnd& end);
  void number_parts(Worker& worker);
  void check(Watch& watch, const Worker& worker, const std::vector<Sighting>& sightings,
             const Layout& layout);
  void check_spelling(const Worker& worker, const Sighting& sighting, const Origin& here);
  std::string quote_key_of(const Worker& worker, const Sighting& sighting) const;
  std::string describe(const Origin& origin) const;
  Faults faults(const Watch& watch) const;
  bool index_hides_copies() const;

  const Table& table_;
  const AuditRequest& request_;
  Watch keys_;
  Watch rows_;
  Watch odd_keys_;  // by the digests of their plain spellings
  bool has_plain_keys_ = false;
  std::optional<Leak> respelt_;
  std::optional<Leak> rounded_;
  std::vector<Worker> workers_;
  std::map<std::string, std::uint32_t, std::less<>> part_numbers_;
  std::vector<std::string> part_names_;
};

}  // namespace stratfold
