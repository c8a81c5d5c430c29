// The report of --leaks: every row whose key or content stands in more than one part.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/report/report.hpp"
#include "split/audit/leaks.hpp"

namespace stratfold {

class LeakList {
 public:
  // `files` are all those that are audited, in the user's order. The request must outlive the list.
  LeakList(std::vector<std::string> files, const AuditRequest& request);

  // Reads a table of some of the files again, if there are `leaks`, for the rows that have them.
  void add(Table& table, const Leaks& leaks);
  void print(const ReportStyle& style, Output& output);

 private:
  struct Row {
    std::size_t source;  // the place of its FILE
    std::size_t file;    // among paths_
    std::uint64_t line;
    std::size_t leak;
    std::string part;  // under --in
    std::string key;
  };

  std::vector<std::string> sources_;
  std::unordered_map<std::string_view, std::size_t> places_;  // of those
  std::vector<std::string> paths_;                            // of the real files that have been read
  const AuditRequest& request_;
  std::vector<std::string> key_names_;
  std::size_t leaks_ = 0;
  std::vector<Row> rows_;
};

}  // namespace stratfold
