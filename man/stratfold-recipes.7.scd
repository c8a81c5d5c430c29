stratfold-recipes(7)

# NAME

stratfold-recipes - whole jobs from start to finish, and work on a cluster

# DESCRIPTION

These run in a copy of the examples folder; see *stratfold*(7). In each, only the
model is another program.

# A LEADERBOARD

Ten models have each answered the same hundred questions. A paired test is sharper
than a look at overlapping intervals, so compare each with the best. Those whose
*p-holm* is under 0.05 are really behind it:

```
$ fold-compare -m mean -p correct --on id --rank --digits 3 \\
    --pretty models/*.csv
model             value    diff                      low    high       p  p-holm
models/hazel.csv  0.850   0.000               ●       NA      NA      NA      NA
models/birch.csv  0.810  -0.040            ├─●┼┤  -0.135   0.052   0.409   0.409
models/maple.csv  0.760  -0.090           ├─●┤│   -0.183  -0.005   0.039   0.079
models/larch.csv  0.640  -0.210         ├─●─┤ │   -0.314  -0.113  <0.001  <0.001
models/elm.csv    0.620  -0.230        ├─●─┤  │   -0.335  -0.131  <0.001  <0.001
models/alder.csv  0.560  -0.290       ├─●──┤  │   -0.404  -0.174  <0.001  <0.001
models/oak.csv    0.490  -0.360      ├─●─┤    │   -0.473  -0.243  <0.001  <0.001
models/cedar.csv  0.470  -0.380     ├──●─┤    │   -0.493  -0.261  <0.001  <0.001
models/fir.csv    0.280  -0.570  ├─●─┤        │   -0.667  -0.467  <0.001  <0.001
models/pine.csv   0.230  -0.620 ├─●─┤         │   -0.716  -0.508  <0.001  <0.001
(metric mean, n 100, base 0.850, test tango)
```

Two releases have logs with three answers to each question. Those are alike, so
the question is the cluster. Pass the new release only if it is at worst 5 points
below the last, and list the answers that got worse:

```
$ fold-compare -m mean -p correct --on question,try --cluster question \\
    --require 'low>-0.05' --pretty run-v1.jsonl run-v2.jsonl
metric    base   value    diff                               low    high       p
mean    0.4167  0.6500  0.2333 │      ├────────●───────┤  0.1108  0.3559  0.0010
(model run-v2.jsonl, n 120, test clustered-t)
$ fold-compare -m mean -p correct --on question,try --per-row \\
    -g question --digits 0 run-v1.jsonl run-v2.jsonl |
    awk -F '\\t' 'NR == 1 || $NF < 0' | cut -f 1,5- | head -n 4
group   line    base    value   diff
q3      7       1       0       -1
q3      9       1       0       -1
q10     30      1       0       -1
```

List one model's topics, the weakest first. Sort by the tab, since a name may hold
a space:

```
$ fold-score -m mean -p correct -g topic --interval --cluster question \\
    -N run-v2.jsonl | LC_ALL=C sort -t "$(printf '\\t')" -k 3,3n
law     30      0.4000  0.1863  0.6600
maths   30      0.6667  0.3428  0.8847
code    30      0.7333  0.3935  0.9210
travel  30      0.8000  0.5652  0.9249
```

Where a log holds the answers themselves, the tools can grade them. A refusal then
counts as wrong, and so does a question that was never asked. The warning shows
that this run got through only half:

```
$ fold-score -m accuracy -a answer --on id --missing-wrong \\
    --pred-file large.jsonl --interval questions.jsonl
fold-score: warning: 33 of 60 predictions are missing, and count as wrong: 30 keys are absent, and 3 answers are empty
n       accuracy        accuracy-low    accuracy-high
60      0.4000  0.2857  0.5263
```

# A CONTAMINATION CHECK

The folder _corpus_ holds the shards of a training set, and the benchmark calls
its text *question*. Two of its eight rows leak, a quarter, so the audit exits with 3:

```
$ strat-check --keep-together 'question|text' --summary \\
    corpus exam.csv 2> audit.log | expand -t 10
check     part      n         faults
keys      corpus    12        3
keys      exam.csv  8         2
$ strat-check --keep-together 'question|text' --leaks \\
    corpus exam.csv 2> audit.log | cut -f 3- | expand -t 36,42
file                                line  key
corpus/train-00000-of-00003.jsonl   3     where is my refund
corpus/train-00001-of-00003.jsonl   2     Why was I  charged twice ?
corpus/train-00001-of-00003.jsonl   4     Where is my refund?
exam.csv                            3     Where is my refund?
exam.csv                            5     Why was I charged twice?
```

A match of whole texts proves little. It sees through case, blanks and
punctuation, but misses a paraphrase, a translation, and a question inside a
longer text, as it does two more rows here. Nor need a short, common text have been
copied. For a corpus too large for one machine, see SHARDS below.

# MONITORING

The folder _served_ has a folder for each day, such as _date=2024-03-04_. Score each
week, beside the number of frauds that its figure rests on, and raise an alert if
the whole interval is under 0.8. The message names the week:

```
$ fold-score -m positives,auc -a fraud --positive 1 -p score \\
    -g date.week --interval --require 'auc-high>=0.8' \\
    --digits 2 --pretty served || echo alert
date.week    n  positives   auc                                auc-low  auc-high
2024-W10   140         41  0.94                      ├───●──┤     0.86      0.97
2024-W11   140         33  0.96                        ├───●┤     0.89      0.98
2024-W12   140         34  0.63 ├──────●─────┤                    0.51      0.73
fold-score: the requirement 'auc-high>=0.8' is not met: it is 0.73063 (group '2024-W12')
alert
```

# A CLINICAL MODEL

See whether the risks can be taken at face value. In each decile the whisker, of
the observed share, should cross the line of the predicted one. Here the low risks
are too low:

```
$ fold-score -a sepsis --positive 1 -p risk --calibration 10% \\
    --interval --digits 2 --pretty cohort.csv
from    to   n  predicted  observed                                    low  high
0.00  0.02  40       0.01      0.03 ├●──┤                             0.00  0.13
0.02  0.05  40       0.04      0.10  │├●───┤                          0.04  0.23
0.05  0.09  40       0.07      0.18   │├──●───┤                       0.09  0.32
0.09  0.15  40       0.12      0.18    ├┼─●───┤                       0.09  0.32
0.15  0.21  39       0.18      0.15   ├──●┼───┤                       0.07  0.30
0.21  0.28  41       0.24      0.20    ├──●─┼──┤                      0.10  0.34
0.28  0.38  40       0.33      0.25      ├──●──┼─┤                    0.14  0.40
0.39  0.56  40       0.48      0.53             ├──┼─●────┤           0.37  0.67
0.56  0.72  39       0.64      0.67                  ├───┼●───┤       0.51  0.79
0.73  0.99  41       0.84      0.88                         ├───┼●─┤  0.74  0.95
```

Find the highest threshold with 90% sensitivity, which is *recall*, on half of the
patients. Judge it on the other half, site by site:

```
$ strat-split -c sepsis,site --part test=50% -o cohort cohort.csv
$ t=$(fold-score -a sepsis --positive 1 -p risk -m recall -N \\
    --threshold all --digits 12 cohort/train.csv |
    awk -F '\\t' '$3 >= 0.9 { print $1; exit }') && echo "$t" &&
  fold-score -a sepsis --positive 1 -p risk --threshold "$t" \\
    -m positives,recall,specificity -g site --interval \\
    --digits 2 --pretty cohort/test.csv
0.09
site        n  positives  recall              low  high  specificity   low  high
City       66         22    0.95    ├────●┤  0.78  0.99         0.36  0.24  0.51
North Bay  75         24    0.92   ├────●─┤  0.74  0.98         0.37  0.25  0.51
St Anne    59         17    0.88 ├─────●─┤   0.66  0.97         0.38  0.25  0.53
```

Where patients have several rows, hold out whole patients, and make them the
clusters. This fails unless a model's risks beat a baseline's:

```
$ strat-split -c sick --keep-together patient --part test=40% \\
    -o clinic visits.csv
$ fold-compare -m auc -a sick --positive 1 -p risk --on id \\
    --pred-file baseline.csv --pred-file submission.csv \\
    --cluster patient --require 'gain>0' --pretty clinic/test.csv
metric    base   value    diff                               low    high       p
auc     0.5729  0.8958  0.3229 │ ├──────────●──────────┤  0.0568  0.5891  0.0227
(model submission.csv, n 46, test block-jackknife)
```

# BACKTESTS

Make three overlapping backtests of each city, four weeks long, two weeks apart
and a week ahead, and audit them all:

```
$ time-fold -t date -g city -k 3 --horizon 4weeks --step 2weeks \\
    --gap 1week -o weeks demand.csv
$ strat-check -t date -g city --gap 1week weeks/*.csv > audit.tsv
```

The model copies the rows that it predicts, and adds *pred* and an 80% interval from
*low* to *high*. Compare it with a naive forecast, last year's value, and see how
often the interval holds. The rows of one date, in any city or backtest, are a
cluster, and eight dates say little about coverage:

```
$ for i in 1 2 3; do awk -f forecast.awk \\
    weeks/train-$i.csv weeks/valid-$i.csv > made-$i.csv; done
$ fold-compare -p last_year,pred -a units --cluster date \\
    --pretty made-?.csv
   base   value     diff                                    low     high       p
13.8333  4.4583  -9.3750 ├─────────●────────┤       │  -14.5910  -4.1590  0.0075
(metric mae, model pred, n 24, test clustered-t)
$ fold-score --bounds low,high -a units --interval --cluster date \\
    --digits 2 --pretty made-?.csv
 n  coverage                                      low  high  width    low   high
24      0.79 ├───────────────────────●────────┤  0.32  0.97  12.13  12.03  12.23
```

# A CROSS-VALIDATION

This Makefile keeps each patient in one fold, and audits the folds before it
trains. The audit's name holds k, so another k makes the folds again, and *--force*
removes those that are left over:

```
$ cat cv.mk
K = 5
.DELETE_ON_ERROR:
score: $(patsubst %,risk-%.csv,$(shell seq $K))
        fold-score -m auc -a sick --positive 1 -p risk -f @file --spread $^
risk-%.csv: audit-$K.tsv risk.awk
        awk -f risk.awk -v held=cv/fold-$*.csv cv/fold-*.csv > $@
audit-$K.tsv: study.csv
        rm -f audit-*.tsv
        strat-fold -k $K -c sick --keep-together patient --force -o cv $<
        strat-check --keep-together patient cv > $@
$ head -n 80 visits.csv > study.csv; make -s -f cv.mk
n       auc     auc-sd
79      0.8431  0.0736
$ cp visits.csv study.csv; make -s -f cv.mk K=3; ls cv | xargs
n       auc     auc-sd
115     0.8253  0.0968
fold-1.csv fold-2.csv fold-3.csv
```

A learner may have a format of its own. LIBLINEAR reads lines that begin with the
class, and prints one bare prediction for each, so those are matched by position:

```
$ strat-fold -c 1 -d blank --ragged -o folds leaves.svm
$ for i in 1 2 3 4 5; do cat folds/fold-[!$i].svm > train.svm &&
    liblinear-train -q -B 1 train.svm model &&
    liblinear-predict -q folds/fold-$i.svm model guess-$i; done
$ cat guess-? | fold-score -d blank --ragged -a 1 -p 1 \\
    --pred-file - -f @file -m accuracy --spread folds/*.svm
n       accuracy        accuracy-sd
60      0.8167  0.0697
```

# TWO RETRIEVAL RUNS

The measures of retrieval come from *trec_eval -q*, which prints a measure, a query
and a value on each line. Drop its summary, the query *all*, which the tools can tell
from a query only if the others are numbers:

```
$ awk '$2 != "all" { print FILENAME, $1, $2, $3 }' bm25.eval dense.eval |
    fold-compare -d blank -m mean -p 4 --model 1 --base bm25.eval \\
    --on 2,3 -g 2 --pretty
group          base   value    diff                          low    high       p
map          0.3489  0.3811  0.0323 ├┼───●────┤          -0.0062  0.0707  0.0963
ndcg_cut_10  0.4792  0.5592  0.0800  │   ├──────●─────┤   0.0320  0.1280  0.0021
(metric mean, model dense.eval, n 25, test paired-t)
```

# EACH USER'S LAST EVENTS

Hold out each user's last two ratings. Score two models for each user, and compare
those scores, so that every user counts once:

```
$ time-split -t date -g user -m 2 -o last ratings.csv
$ fold-score -m rmse -p old,new -a stars -g user last/valid.csv |
    fold-compare -m mean -p rmse --model model --base old \\
    --on group --pretty
metric    base   value     diff                              low    high       p
mean    0.8442  0.5923  -0.2519 ├──────────●─────────┼┤  -0.5371  0.0334  0.0780
(model new, n 12, test paired-t)
```

# IMAGES IN PARQUET

Split, look for an image that is in both parts, and score by id:

```
$ strat-split -c label --part test=50% -o photos photos.parquet
$ strat-check --keep-together image.bytes --leaks \\
    photos/*.parquet | cut -f 1,3,4
strat-check: 2 keys are in more than one part:
strat-check:   '4a32aafc5ca62209eed88ef4d68360d2' is at photos/test.parquet:11 and at photos/train.parquet:4
strat-check:   'cb26db9336f9bd7af5b1341651eff22e' is at photos/test.parquet:3 and at photos/train.parquet:12
leak    file    line
1       photos/test.parquet     3
2       photos/test.parquet     11
2       photos/train.parquet    4
1       photos/train.parquet    12
```

Keeping the copies together mends that. The model has guessed for every image, and
only those held out are scored:

```
$ strat-split -c label --part test=50% \\
    --keep-together image.bytes -o clean photos.parquet
$ strat-check --keep-together image.bytes clean/*.parquet
part    label   count   expected
clean/test.parquet      all     12      12.0000
clean/train.parquet     all     12      12.0000
$ fold-score -m accuracy -a label --on id --interval \\
    --pred-file photo-guesses.csv clean/test.parquet
fold-score: warning: left out 12 predictions with no matching row, the first at photo-guesses.csv:2 with the key '22'
n       accuracy        accuracy-low    accuracy-high
12      0.6667  0.3906  0.8619
```

# A FOLDER OF IMAGES

A path is a row, and its folder the class. *%P* leaves out the root, so moving or
renaming that changes nothing, and under *--stable* no file changes sides when
others come:

```
$ mkdir -p img/cat img/dog
$ touch img/cat/{1..12}.jpg img/dog/{1..8}.jpg
$ find img -type f -printf '%P\\n' | strat-split -d / -c 1 \\
    --key 1- --stable -p 25 --seed 11 --only valid | sort | xargs
cat/2.jpg cat/8.jpg dog/2.jpg dog/4.jpg
$ mv img pets; touch pets/dog/{9..12}.jpg
$ find pets -type f -printf '%P\\n' | strat-split -d / -c 1 \\
    --key 1- --stable -p 25 --seed 11 --only valid | sort | xargs
cat/2.jpg cat/8.jpg dog/2.jpg dog/4.jpg dog/9.jpg
```

Where folders nest, have *find*(1) print each file's class, a tab and that path,
and give *-c 1 --key 2*. For two of each class, give *--per-class 2 --only
sample* in place of *--stable*, *-p* and *--only valid*.

; include recipes-shards
# SEE ALSO

*stratfold*(7), *stratfold-table*(5)
