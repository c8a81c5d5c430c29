stratfold-spec(7)

# NAME

stratfold-spec - the methods behind a seed, and the format of a state

# DESCRIPTION

What you store with one release, a seed's assignment, a cut by time, an interval or
the state of a shard, comes out the same or opens in every later one. This page
specifies them, closely enough to write them again.

; include spec-assignments
; include spec-words
; include spec-json
; include spec-shards
; include spec-cuts
; include spec-blocks
; include spec-states
; include spec-cells
# SEE ALSO

*stratfold*(7)
