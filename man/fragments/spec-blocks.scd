# SPECIFICATION OF BLOCKS

The block jackknife of *fold-compare*(1) leaves out the scored rows of a group, or of
its fold under *--per-fold*, a block at a time. A row of weight 0 is in no block.
If the others are at most 100 clusters, a row in none counting as one, each is a
block. Otherwise each row is in one of 100 blocks: that of a word h, modulo 100.
For a row in a cluster, h is the low 64 bits of the digest of its *--cluster*
columns. For any other, it is

```
h = mix(i * 0x9e3779b97f4a7c15)
```

where i is the row's number, from 1. The numbers run on through all the files,
and count every row, scored or not, but no header, comment or blank line. Under
*--model* they count the base's rows alone.

