// A flat hash table from byte strings to ids.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "base/exact/int128.hpp"
#include "base/exact/large_vector.hpp"
#include "base/tally/hash.hpp"
#include "base/tally/keys.hpp"

namespace stratfold {

// Strings of up to 16 bytes sit in their slot, so a lookup is one load and no call. The hash has a random
// seed, so that no input is slow every time; nothing else depends on it.
class Interner {
 public:
  static constexpr std::size_t inline_bytes = 16;

  Interner();
  Interner(Interner&&) = default;  // a copy would point to the original's slots
  Interner& operator=(Interner&&) = default;

  // Sets ids[i] to the id of texts[i], which for a new one is make_id(texts[i]), and returns the ids ORed
  // together. The inline_bytes from the start of each text must be readable, even if it is shorter.
  template <class Texts, class MakeId>
  std::uint32_t find_all(const Texts texts, std::span<std::uint32_t> ids, MakeId make_id) {
    const auto look_up = [&](std::size_t i) {
      const std::string_view text = texts[i];
      ids[i] = search(index_.probe(text), text, [&] { return make_id(text); });
    };
    std::size_t done = 0;
    if (capacity() <= cached_slots) {
      while ((done = find_at_home(index_, texts, ids, done)) < ids.size()) look_up(done++);
    } else {
      for (; done < ids.size(); done += far_run) {
        std::array<std::uint32_t, far_run> missed;  // NOLINT(*-member-init): set as far as it is read
        const std::size_t count =
            find_far(index_, texts, ids.first(std::min(done + far_run, ids.size())), done, missed.data());
        for (const std::uint32_t i : std::span(missed).first(count)) look_up(i);
      }
    }
    return std::reduce(ids.begin(), ids.end(), 0U, std::bit_or<>());
  }

  // Like find_all, for one pair of numbers; a table holds either texts or pairs.
  template <class MakeId>
  std::uint32_t find(std::uint64_t first, std::uint64_t second, MakeId make_id) {
    const Probe probe{first, second, inline_bytes};
    const Slot& slot = index_.home(probe);
    return slot.holds(probe) ? slot.id : search(probe, {}, make_id);
  }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};
  static constexpr std::array<char, 2 * inline_bytes> ones_then_zeros = [] {
    std::array<char, 2 * inline_bytes> bytes{};
    for (std::size_t i = 0; i < inline_bytes; ++i) bytes[i] = '\xff';
    return bytes;
  }();

  static constexpr std::size_t cached_slots = std::size_t{1} << 15;
  static constexpr std::size_t lookahead = 24;
  static constexpr std::size_t far_run = 512;

  struct Probe {
    std::uint64_t first;   // the first eight bytes, or a long string's hash
    std::uint64_t second;  // the next eight, or 0
    std::uint32_t length;
  };

  struct Slot {
    std::uint64_t first = 0;
    std::uint64_t second = 0;  // for a long string, 1 + its index in long_strings_: never equal to a probe's
    std::uint32_t length = vacant;
    std::uint32_t id = 0;

    bool holds(const Probe& probe) const {
      return ((first ^ probe.first) | (second ^ probe.second) | (length ^ probe.length)) == 0;
    }
  };

  // From a string to the first slot that may hold it.
  struct Index {
    Slot* slots;
    std::size_t shift;
    std::uint64_t first_seed;
    std::uint64_t second_seed;

    static Probe short_probe(std::string_view text) {
      const char* mask = ones_then_zeros.data() + inline_bytes - text.size();
      return {load(text.data()) & load(mask), load(text.data() + 8) & load(mask + 8),
              static_cast<std::uint32_t>(text.size())};
    }
    Probe probe(std::string_view text) const {
      return text.size() <= inline_bytes
                 ? short_probe(text)
                 : Probe{hash64(text, first_seed), 0, static_cast<std::uint32_t>(text.size())};
    }
    Slot& home(const Probe& probe) const {
      const Uint128 product = Uint128{probe.first ^ first_seed} * (probe.second ^ second_seed);
      return slots[(static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product)) *
                       0x9e3779b97f4a7c15 >>
                   shift];
    }
  };

  static std::uint64_t load(const char* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
  }

  // Stops at the first text that is long, or not in its home slot. With no call in it, the loop lives in
  // registers.
  template <class Texts>
  [[gnu::noinline]] static std::size_t find_at_home(const Index index, const Texts texts,
                                                    std::span<std::uint32_t> ids, std::size_t i) {
    for (; i < ids.size(); ++i) {
      const std::string_view text = texts[i];
      if (text.size() > inline_bytes) break;
      const Probe probe = Index::short_probe(text);
      const Slot& slot = index.home(probe);
      if (!slot.holds(probe)) break;
      ids[i] = slot.id;
    }
    return i;
  }

  // For a table too large for the cache: fetches slots well ahead, and tries each text's first two without a
  // branch, which would often be wrong. Lists the texts from `first` on that it misses, and returns how many.
  template <class Texts>
  [[gnu::noinline]] static std::size_t find_far(const Index index, const Texts texts,
                                                std::span<std::uint32_t> ids, std::size_t first,
                                                std::uint32_t* missed) {
    struct Fetched {
      Probe probe;
      const Slot* home;
    };
    std::array<Fetched, far_run> fetched;  // NOLINT(*-member-init): set as far as it is read
    std::size_t count = 0;
    for (std::size_t ahead = first; ahead < ids.size() + lookahead; ++ahead) {
      if (ahead < ids.size()) {
        const Probe probe = index.probe(texts[ahead]);
        const Slot* const home = &index.home(probe);
        __builtin_prefetch(home);
        __builtin_prefetch(&home[1].id);
        fetched[ahead - first] = {probe, home};
      }
      if (ahead < first + lookahead) continue;
      const std::size_t i = ahead - lookahead;
      const auto& [probe, home] = fetched[i - first];
      const Slot& slot = home[!home->holds(probe)];
      ids[i] = slot.id;
      missed[count] = static_cast<std::uint32_t>(i);
      count += !slot.holds(probe);
    }
    return count;
  }

  template <class MakeId>
  std::uint32_t search(Probe probe, std::string_view text, MakeId make_id) {
    Slot* const home = &index_.home(probe);
    for (Slot* slot = home;; slot = after(slot)) {
      if (slot->holds(probe)) return slot == home ? slot->id : after_detour(slot->id);
      if (slot->length == vacant) return insert(*slot, probe, text, make_id());
      if (probe.length > inline_bytes && slot->first == probe.first && slot->length == probe.length &&
          long_strings_[slot->second - 1] == text) {
        return slot == home ? slot->id : after_detour(slot->id);
      }
    }
  }
  Slot* after(Slot* slot) { return slot + 1 == &slots_.back() ? slots_.data() : slot + 1; }
  std::size_t capacity() const { return slots_.size() - 1; }
  std::uint32_t insert(Slot& slot, const Probe& probe, std::string_view text, std::uint32_t id);
  std::uint32_t after_detour(std::uint32_t id);
  void grow();

  LargeVector<Slot> slots_;  // and one more, always vacant, so that every slot has a next
  Index index_{};
  std::size_t used_ = 0;
  std::size_t detours_ = 0;  // since the table last grew

  StringList long_strings_;
};

// The id after `count` others; throws when there is none left. Ids stay below 2^31.
std::uint32_t next_id(std::size_t count);

}  // namespace stratfold
