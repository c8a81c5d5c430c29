// Deals one class's quotas to the shards that hold its rows. stratfold-spec(7) specifies the method, and
// users keep seeds: no result may change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "quota/plan.hpp"
#include "split/methods/random.hpp"

namespace stratfold {

// The rows that shard `own` puts in each of the quotas' parts. `shard_rows` are positive, and total the
// quotas. Over all shards, given equal streams, each quota is met exactly. Each shard has its share of it
// rounded down or up, and over all streams exactly its share, so that no row is likelier than another to land
// in a part.
std::vector<std::uint64_t> deal_to_shard(std::span<const Quota> quotas,
                                         std::span<const std::uint64_t> shard_rows, std::size_t own,
                                         Random random);

}  // namespace stratfold
