# SPECIFICATION OF BLOCKS

The block jackknife of *fold-compare*(1) puts each row in one of 100 blocks: that
of a word h, modulo 100. For a row in a cluster, h is the low 64 bits of the
digest of its *--cluster* columns. For any other, it is

```
h = mix(i * 0x9e3779b97f4a7c15)
```

where i is the row's number, from 1. The numbers run on through all the files,
and count every row, scored or not, but no header, comment or blank line. Under
*--model* they count the base's rows alone.

