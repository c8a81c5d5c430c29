// Doubts a key that would not hold its rows together: one that has two spellings, or that a file lacks.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/tally/digest_index.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {

// Two keys that differ, but have one form under --words, are twins. To bound its memory, the watch looks for
// twins only among the `most` forms that have the least digests. So its verdict does not depend on the order
// of the rows or on the threads.
class KeyWatch {
 public:
  static constexpr std::size_t all_keys = ~std::size_t{0} / 2;
  // The usual `most`, which is 0 if the user allows twins.
  static std::size_t sample_size(const Observer& observer) {
    return observer.allows(Doubt::spelling) ? 0 : 100'000;
  }

  // With `most` 0 it does not look for twins.
  KeyWatch(const Table& table, Handle<IdentityColumn> key, std::size_t most);

  // Its share of a pass over the table, which takes Step::decide if it looks for twins.
  Pass pass();

  // The rest is for after that pass.
  // Raises `spelling`. `may_merge` says whether --loose and --words are cures.
  void doubt_twins(Observer& observer, bool may_merge = true);
  // Whether there may be twins beyond the bound.
  bool may_have_missed_twins() const;
  // Raises `unchecked` for a FILE that has rows, but no key in any of them.
  void doubt_keyless_files(Observer& observer) const;

 private:
  // One spelling of a form. Its digests are short, since they need only tell it from the form's others.
  struct Sighting {
    Place place;
    std::uint32_t digest;
    std::uint32_t loose_digest = 0;
  };
  struct Twins {
    Digest form;
    Sighting first;
    Sighting second;
    std::string key;  // as the second spells it
  };
  struct FileKeys {
    bool has_rows = false;
    bool has_keys = false;
  };
  // One thread's share.
  struct Worker {
    KeyWatch& watch;
    std::vector<FileKeys> files = {};
    std::vector<std::uint64_t> recent = {};  // a cache of the digests of keys that need no second look
    bool all_plain = true;
    // The keys of the chunk in hand that are within the bound.
    std::vector<std::pair<Digest, Sighting>> sightings = {};
    std::vector<std::string> keys = {};
    std::string joined = {};
    std::string value_scratch = {};
    std::string form_scratch = {};

    void add(const Rows& rows);
    void add_key(const Rows& rows, const IdentityColumn& key, std::size_t row);
    void end_chunk(const ChunkEnd& end);
  };

  void add(const Digest& form, Sighting sighting, const std::string& key);
  void keep_least();

  const Table& table_;
  Handle<IdentityColumn> key_;
  std::size_t most_;
  Workers<Worker> workers_;
  DigestIndex forms_;
  LargeVector<Sighting> firsts_;                          // for each of forms_
  std::atomic<std::uint64_t> bound_ = ~std::uint64_t{0};  // on the upper half of a form's digest
  std::optional<Twins> twins_;                            // of the least form that has any
};

}  // namespace stratfold
