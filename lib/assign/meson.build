hot_sources += files(
  'bins.cpp',
  'bundle_search.cpp',
  'bundle_tally.cpp',
  'bundles.cpp',
  'identified.cpp',
  'keyed.cpp',
  'label_search.cpp',
  'planner.cpp',
  'stable.cpp',
  'strata.cpp',
  'together.cpp',
  'urn_method.cpp',
  'urns.cpp',
)
sources += files(
  'balance.cpp',
  'bundle_placement.cpp',
  'multi_label.cpp',
  'plan_review.cpp',
  'shard_deal.cpp',
  'shard_method.cpp',
  'stored_parts.cpp',
)
