"""bootstrap_peer.py FILE: the interval of average precision as scipy users get it, from 1,000 resamples."""

import sys

import numpy as np
from scipy.stats import bootstrap
from sklearn.metrics import average_precision_score


def main(path: str) -> None:
    actuals, scores = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, 1), unpack=True)
    result = bootstrap(
        (actuals, scores), average_precision_score, paired=True, n_resamples=1000, batch=10, method="percentile", rng=0
    )
    print(*result.confidence_interval)


if __name__ == "__main__":
    main(*sys.argv[1:])
