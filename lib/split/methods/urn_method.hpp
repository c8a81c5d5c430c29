// The default method: a plan for each round, and rows drawn from its urns as they come.
#pragma once

#include <optional>
#include <vector>

#include "split/methods/stored_parts.hpp"
#include "split/methods/strata.hpp"
#include "split/methods/urns.hpp"

namespace stratfold {

// A method that makes its plans another way overrides prepare().
class UrnMethod : public Method {
 public:
  // Makes the first pass.
  explicit UrnMethod(const Job& job) : job_(job), strata_(job) {}

  std::size_t rounds() const override { return job_.request.rounds(); }
  void prepare() override;
  Tagger tagger() const override { return strata_.tagger(); }
  bool assign(std::span<const Tag> tags, std::span<Part> parts) override;

 protected:
  const Job& job() const { return job_; }
  const Strata& strata() const { return strata_; }
  // Once a round, with a plan for the classes of the strata.
  void add_round(const Plan& plan, Random random);

 private:
  bool urns_outgrow_rows() const;
  void read_classes();

  Job job_;
  Strata strata_;
  std::vector<Urns> urns_;

  // Many repeats over many classes are drawn one after the other instead, to the same result.
  std::vector<Tag> classes_;
  std::optional<StoredParts> stored_;
};

}  // namespace stratfold
