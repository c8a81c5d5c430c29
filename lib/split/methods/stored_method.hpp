// A base for the methods that work out every row's part before the last pass.
#pragma once

#include <optional>

#include "split/methods/job.hpp"
#include "split/methods/stored_parts.hpp"

namespace stratfold {

class StoredMethod : public Method {
 public:
  explicit StoredMethod(const Job& job) : job_(job) {}

  std::size_t rounds() const override { return job_.request.rounds(); }
  Marker marker() const override {
    return [](const Rows& rows, std::span<Mark> marks) {
      for (std::size_t row = 0; row < marks.size(); ++row)
        marks[row] = rows.use(row) == Use::full ? 0 : no_mark;
    };
  }
  bool assign(std::span<const Mark> marks, std::span<Part> parts) override {
    return stored_->hand_out(marks, parts);
  }

 protected:
  const Job& job() const { return job_; }
  // For prepare() to call once a round, with the part of each labelled row.
  void add_round(std::vector<Part> parts) {
    if (!stored_) stored_.emplace(parts.size(), rounds());
    stored_->add_round(std::move(parts));
  }

 private:
  Job job_;
  std::optional<StoredParts> stored_;
};

}  // namespace stratfold
