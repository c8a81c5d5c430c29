# A stand-in for a forecasting model: each city's mean so far.
# usage: awk -f forecast.awk TRAIN VALID
BEGIN { FS = OFS = "," }
FNR == 1 { if (NR > 1) print $0, "pred"; next }
NR == FNR { units[$2] += $4; weeks[$2]++; next }
{ printf "%s,%d\n", $0, units[$2] / weeks[$2] }
