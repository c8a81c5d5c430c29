#include "split/methods/methods.hpp"

#include "table/rows/key_watch.hpp"

namespace stratfold {
namespace {

std::optional<Handle<IdentityColumn>> key_of_method(const MethodSettings& settings) {
  return std::visit(
      [](const auto& own) -> std::optional<Handle<IdentityColumn>> {
        if constexpr (requires { own.key; }) return own.key;
        return std::nullopt;
      },
      settings);
}

}  // namespace

std::unique_ptr<Method> start_method(const MethodSettings& settings, Job job) {
  const auto make = [&] {
    return std::visit([&](const auto& own) { return make_method(own, job); }, settings);
  };
  const std::optional<Handle<IdentityColumn>> key = key_of_method(settings);
  if (!key) return make();

  KeyWatch sample(job.table, *key, KeyWatch::sample_size(job.observer));
  job.beside_first_pass = sample.pass();
  std::unique_ptr<Method> method = make();
  // Under --stable, merging spellings would move other rows, so it is no cure. That method also promises
  // constant memory, so only the others may go on to look at every key.
  const bool is_stable = std::holds_alternative<ByStableHash>(settings);
  sample.doubt_twins(job.observer, !is_stable);
  if (!is_stable && sample.may_have_missed_twins()) {
    KeyWatch all(job.table, *key, KeyWatch::all_keys);
    job.table.read(all.pass());
    all.doubt_twins(job.observer);
  }
  if (job.request.keeps_together) sample.doubt_keyless_files(job.observer);
  return method;
}

}  // namespace stratfold
