# A stand-in for a forecasting model: each city's mean so far, with an 80% prediction interval.
# usage: awk -f forecast.awk TRAIN VALID
BEGIN { FS = OFS = "," }
FNR == 1 { if (NR > 1) print $0, "pred", "low", "high"; next }
NR == FNR { units[$2] += $4; squares[$2] += $4 * $4; weeks[$2]++; next }
{
  mean = units[$2] / weeks[$2]
  reach = 1.28 * sqrt(squares[$2] / weeks[$2] - mean * mean)
  printf "%s,%d,%.1f,%.1f\n", $0, mean, mean - reach, mean + reach
}
