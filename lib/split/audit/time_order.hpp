// Checks that the parts of a split follow each other in time.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "split/audit/request.hpp"
#include "split/time/first_pass.hpp"

namespace stratfold {

class TimeOrder {
 public:
  TimeOrder(const Table& table, const AuditRequest& request)
      : table_(table), request_(request), workers_(table.threads()) {}

  // Its share of the table's pass.
  void add(std::size_t thread, const Rows& rows);
  void finish(std::size_t thread, const Rows& rows);

  struct Verdicts {
    Faults overlapping;  // parts that start too soon after the one before
    Faults misordered;   // parts that come after one whose name says that it is later
  };
  // Throws Error unless the times can be read, and suit the gap. `parts` are those of the report.
  Verdicts judge(const std::vector<std::string>& parts, Observer& observer);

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
  struct TimedPart {
    std::string name;
    Reach reach;
  };
  struct Worker {
    ShapeCounts shapes;
    PerReading<std::vector<Reach>> times;
    std::size_t ids = 0;             // by the thread's ids of the parts
    std::vector<std::string> names;  // the same
    std::uint64_t untimed_rows = 0;
    Place first_untimed = {};
  };

  std::vector<TimedPart> timed_parts(Reading reading, const std::vector<std::string>& parts,
                                     Observer& observer);
  void warn_of_untimed_rows(Observer& observer) const;

  const Table& table_;
  const AuditRequest& request_;
  std::vector<Worker> workers_;
};

}  // namespace stratfold
