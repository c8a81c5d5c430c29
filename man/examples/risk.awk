# A stand-in for a classifier: the share of sick visits among those with about the same marker.
# It trains on every FOLD but the one held out, whose rows it prints with a risk.
# usage: awk -f risk.awk -v held=FOLD FOLD...
BEGIN { FS = OFS = "," }
FNR == 1 { if (FILENAME == held) print $0, "risk"; next }
FILENAME == held { row[++n] = $0; band[n] = int($4); next }
{ sick[int($4)] += $5; visits[int($4)]++ }
END { for (i = 1; i <= n; i++) print row[i], (sick[band[i]] + 1) / (visits[band[i]] + 2) }
