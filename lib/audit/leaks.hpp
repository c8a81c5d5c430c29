// Finds keys and rows that are in more than one part.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "assign/balance.hpp"
#include "rows/table.hpp"
#include "tally/digest_index.hpp"

namespace stratfold {

class LeakFinder {
 public:
  // A row's part is its file, or else its first text column. Keys are the table's identity columns.
  LeakFinder(const Table& table, std::optional<Handle<TextColumn>> part,
             std::optional<Handle<IdentityColumn>> key, bool duplicates);

  // The work to add to the table's pass.
  Pass pass();

  Faults shared_keys() const { return faults(keys_); }
  Faults shared_rows() const { return faults(rows_); }

 private:
  struct Sighting {
    Digest digest;
    Place place;
    std::uint32_t part;  // the file, or the thread's id for the value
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
  struct Watch {
    bool wanted = false;
    DigestIndex index;
    std::vector<Origin> origins;
    std::uint64_t leaks = 0;
    std::vector<Leak> first_leaks;
  };
  struct alignas(64) Worker {
    const Rows* rows = nullptr;
    std::vector<Sighting> keys;
    std::vector<Sighting> whole_rows;
    std::vector<std::uint32_t> parts;  // for each id of a value
  };

  void add(Worker& worker, const Rows& rows) const;
  void number_parts(Worker& worker);
  void check(Watch& watch, const Worker& worker, const std::vector<Sighting>& sightings,
             const Layout& layout);
  Faults faults(const Watch& watch) const;

  const Table& table_;
  std::optional<Handle<TextColumn>> part_;
  std::optional<Handle<IdentityColumn>> key_;
  bool part_is_file_;
  Watch keys_;
  Watch rows_;
  std::vector<Worker> workers_;
  std::map<std::string, std::uint32_t, std::less<>> part_numbers_;
  std::vector<std::string> part_names_;
};

}  // namespace stratfold
