// Exact numbers in order, each with the number of rows that hold it.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "exact/number.hpp"

namespace stratfold {

// A number in a form that compares member by member as the values do.
struct Ordinal {
  int magnitude = 0;  // 0 for zero; else the place of the first digit, made positive, with the value's sign
  std::uint64_t lead = 0;  // the first 19 digits, padded with zeros; for a negative value, their complement
  std::string tail;        // further digits; for a negative value their nines' complement, then a high byte

  static Ordinal of(const Number& value);
  Decimal decimal() const;
  auto operator<=>(const Ordinal&) const = default;
};

// Takes 16 bytes for each distinct value of up to 19 digits, and at most as much again in slack.
class Histogram {
 public:
  // A histogram holds fewer rows than this.
  static constexpr std::uint64_t max_rows = std::uint64_t{1} << 48;

  // Visits the values in ascending order. The histogram must outlive it and not change.
  class Cursor {
   public:
    explicit Cursor(Histogram& histogram);
    bool done() const { return rows_ == 0; }
    const Ordinal& value() const { return value_; }
    std::uint64_t rows() const { return rows_; }
    void next();

   private:
    const Histogram* histogram_;
    std::vector<std::size_t> positions_;  // one in each run
    std::map<Ordinal, std::uint64_t>::const_iterator long_;
    Ordinal value_;
    std::uint64_t rows_ = 0;
  };

  void add(const Ordinal& value, std::uint64_t rows);
  void merge(Histogram&& other);
  std::uint64_t rows() const { return rows_; }

 private:
  struct Entry {
    std::uint64_t lead;
    std::int64_t magnitude : 16;
    std::uint64_t rows : 48;
  };

  struct Run {
    std::vector<Entry> entries;
    std::size_t sorted = 0;  // so many entries are in order and distinct

    void add(Entry entry);
    void compact();
  };

  static bool less(const Entry& a, const Entry& b) {
    return a.magnitude != b.magnitude ? a.magnitude < b.magnitude : a.lead < b.lead;
  }

  // New entries join the first run. A merge takes large runs over as they are, since joining them would
  // for a moment need twice their memory.
  std::vector<Run> runs_;
  std::map<Ordinal, std::uint64_t> long_;
  std::uint64_t rows_ = 0;
};

// Calls visit(value, cursors) for each distinct value of any cursor, in ascending order. `cursors` lists,
// by index, those that stand at the value.
template <class Visit>
void visit_together(std::vector<Histogram::Cursor>& cursors, Visit visit) {
  const auto later = [&](std::size_t a, std::size_t b) { return cursors[b].value() < cursors[a].value(); };
  std::vector<std::size_t> heap;
  for (std::size_t i = 0; i < cursors.size(); ++i) {
    if (!cursors[i].done()) heap.push_back(i);
  }
  std::make_heap(heap.begin(), heap.end(), later);
  std::vector<std::size_t> here;
  while (!heap.empty()) {
    here.clear();
    do {
      std::pop_heap(heap.begin(), heap.end(), later);
      here.push_back(heap.back());
      heap.pop_back();
    } while (!heap.empty() && !later(heap.front(), here.front()));
    visit(cursors[here.front()].value(), here);
    for (const std::size_t i : here) {
      cursors[i].next();
      if (cursors[i].done()) continue;
      heap.push_back(i);
      std::push_heap(heap.begin(), heap.end(), later);
    }
  }
}

}  // namespace stratfold
