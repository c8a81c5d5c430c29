// A method says which part each row of a table is in. This is all that the writer knows of one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "quota/plan.hpp"

namespace stratfold {

class Rows;

// What a method needs to know of one row, such as its class, or the hash of its key.
using Tag = std::uint64_t;
// A row that is in no part, whatever the round.
constexpr Tag no_tag = ~Tag{0};
constexpr Part no_part = 0xffff;

// Sets one tag for each row of a batch. A row that is not RowStatus::full must get no_tag.
using Tagger = std::function<void(const Rows&, std::span<Tag>)>;

// That a row is in a part in some round.
struct Membership {
  std::uint32_t row;
  std::uint16_t round;
  Part part;
};

// The table has been read once by the time that a method is made, so that bad input is refused before
// anything is written.
class Method {
 public:
  virtual ~Method() = default;

  // A row has a part in each round: in each repeat of strat-fold, or each fold of time-fold.
  virtual std::size_t rounds() const { return 1; }
  // Whether any row with a tag is in no part. It is asked before prepare().
  virtual bool leaves_rows_out() const { return false; }

  // The costly work, and more passes if any. It is called once, when the destination is known to be sound.
  virtual void prepare() {}
  // One is made for each thread of the last pass, and sees that thread's batches.
  virtual Tagger tagger() const = 0;
  // Called for runs of rows in the order of the input, one call at a time. Sets parts[row * rounds() +
  // round], which comes filled with no_part. False if the rows are not those of the first pass.
  virtual bool assign(std::span<const Tag> tags, std::span<Part> parts) = 0;
  // Called in place of assign, to append a list of the same, row by row and without no_part. A method whose
  // rows are in few of its many rounds can do that faster.
  virtual bool list_parts(std::span<const Tag> tags, std::vector<Membership>& memberships) {
    const std::size_t count = rounds();
    std::vector<Part> parts(tags.size() * count, no_part);
    if (!assign(tags, parts)) return false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] != no_part)
        memberships.push_back(
            {static_cast<std::uint32_t>(i / count), static_cast<std::uint16_t>(i % count), parts[i]});
    }
    return true;
  }
};

}  // namespace stratfold
