sources += files(
  'assigner.cpp',
  'balance.cpp',
  'bins.cpp',
  'group_placement.cpp',
  'group_search.cpp',
  'group_tally.cpp',
  'identified.cpp',
  'keyed.cpp',
  'plan_review.cpp',
  'planner.cpp',
  'strata.cpp',
  'together.cpp',
)
