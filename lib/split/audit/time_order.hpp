// Checks that the parts of a split follow each other in time, in the whole table or within each group.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/tally/digest_index.hpp"
#include "base/tally/interner.hpp"
#include "split/audit/request.hpp"
#include "split/time/first_pass.hpp"
#include "table/lint/notes.hpp"

namespace stratfold {

// Tells a later pass which rows come too soon after the part before. A part is given as the digest of its
// form.
class EarlyRows {
 public:
  explicit EarlyRows(Reading reading = Reading::none) : reading_(reading) {}

  void add(const Digest& group, const Digest& part, const Time& end_before);
  bool has(const AuditRequest& request, const Rows& rows, std::size_t row, const Digest& part) const;

 private:
  Reading reading_;
  DigestIndex stretches_;          // of one group in one part, which start too soon
  std::vector<Time> ends_before_;  // for each of those
};

class TimeOrder {
 public:
  TimeOrder(const Table& table, const AuditRequest& request)
      : table_(table), request_(request), workers_(table.threads()) {}

  // Its share of the table's pass.
  Pass work();

  struct Verdicts {
    Faults overlapping;             // parts that start too soon after the one before
    Faults misordered;              // parts that come after one whose name says that it is later
    EarlyRows early = EarlyRows();  // only for a summary
  };
  // Throws Error unless the times can be read, and suit the gap. `parts` are those of the report.
  Verdicts judge(std::vector<std::string> parts, Observer& observer);

 private:
  // A time, and the first row that has it.
  struct Moment {
    Time time;
    Place place = {};
  };
  struct Reach {
    Moment first{Time::max()};
    Moment last{Time::min()};

    void add(const Moment& moment);
  };
  // One group's rows in one part. Without groups, all rows are of one.
  struct Stretch {
    Digest group = {};
    std::string group_name = {};  // as a key
    std::uint32_t part = 0;       // a thread's id for it; once merged, its place among the report's parts
    Reach reach = {};
  };

  struct Worker {
    ShapeCounts shapes;
    Interner stretch_ids;  // by group and part; without groups, the part's id serves
    std::vector<Stretch> stretches;
    PerReading<std::vector<Reach>> times;  // of those
    std::vector<std::string> names;        // by the thread's ids of the parts
    Occurrences untimed;                   // the rows that have a part but no time
  };

  void add(Worker& worker, const Rows& rows) const;
  std::uint32_t find_stretch(Worker& worker, const Rows& rows, std::size_t row) const;
  void name_parts(Worker& worker, const Rows& rows) const;
  std::vector<Stretch> merge_stretches(Reading reading, std::vector<std::string>& parts);
  void doubt_blind_spots(const std::vector<Stretch>& stretches, const std::vector<std::string>& parts,
                         Observer& observer) const;
  std::optional<Diagnostic> describe_untimed_rows() const;

  const Table& table_;
  const AuditRequest& request_;
  std::vector<Worker> workers_;
};

}  // namespace stratfold
