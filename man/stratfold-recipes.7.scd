stratfold-recipes(7)

# NAME

stratfold-recipes - whole jobs from start to finish, and work on a cluster

# DESCRIPTION

These run in a copy of the examples folder; see *stratfold*(7). In each, only the
model is another program.

# A LEADERBOARD

Each model has a log of graded answers, three to a question. Answers to one
question are alike, so the question is the cluster:

```
$ fold-score -m mean -p correct -g @file --interval \\
    --cluster question run-*.jsonl
group   n       mean    mean-low        mean-high
run-rival.jsonl 120     0.4083  0.3015  0.5246
run-v1.jsonl    120     0.4167  0.3044  0.5383
run-v2.jsonl    120     0.6500  0.5259  0.7567
```

List one model's topics, the weakest first. Ten questions to a topic give only a
rough interval:

```
$ fold-score -m mean -p correct -g topic --interval \\
    --cluster question -N run-v2.jsonl | sort -k 3,3n
law     30      0.4000  0.1863  0.6600
maths   30      0.6667  0.3428  0.8847
code    30      0.7333  0.3935  0.9210
travel  30      0.8000  0.5652  0.9249
```

Overlapping intervals do not mean a tie; a paired test is sharper. This one
passes only if the new release is at worst 5 points below the last:

```
$ fold-compare -m mean -p correct --on question,try \\
    --cluster question --require 'low>-0.05' --pretty \\
    --pred-file run-v1.jsonl --pred-file run-v2.jsonl
metric    base   value    diff                               low    high       p
mean    0.4167  0.6500  0.2333 │      ├────────●───────┤  0.1108  0.3559  0.0010
(model run-v2.jsonl, n 120, test clustered-t)
```

Where a log holds the answers themselves, the tools can grade them. A refusal then
counts as wrong, and so does a question that was never asked. The warning shows
that this run got through only half:

```
$ fold-score -m accuracy -a answer --on id --missing-wrong \\
    --pred-file large.jsonl --interval questions.jsonl
fold-score: warning: 33 of 60 predictions are missing, and count as wrong: 30 keys are absent, and 3 answers are empty; check that its run was not cut short
n       accuracy        accuracy-low    accuracy-high
60      0.4000  0.2857  0.5263
```

# A CONTAMINATION CHECK

List the rows of a benchmark whose text is also in the training file. The two
need share only that column:

```
$ strat-check --keep-together text --leaks \\
    tickets.jsonl benchmark.csv | cut -f 1,3-
strat-check: 2 keys are in more than one part:
strat-check:   'Where is my refund?' is at tickets.jsonl:3 and at benchmark.csv:3
strat-check:   'The box came open, what now?' is at tickets.jsonl:5 and at benchmark.csv:5
leak    file    line    key
1       tickets.jsonl   3       Where is my refund?
2       tickets.jsonl   5       The box came open, what now?
1       benchmark.csv   3       Where is my refund?
2       benchmark.csv   5       The box came open, what now?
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

# A CLASSIFIER OF PATIENTS

Hold out whole patients, and audit the split:

```
$ strat-split -c sick --keep-together patient --part test=40% \\
    -o clinic visits.csv
$ strat-check -c sick --keep-together patient clinic/*.csv
part    label   count   expected
clinic/test.csv 0       30      30.0000
clinic/test.csv 1       16      16.0000
clinic/train.csv        0       45      45.0000
clinic/train.csv        1       24      24.0000
```

A model wrote _submission.csv_, with an *id* and a *risk* for each held-out row.
See whether its risks can be taken at face value, and what each threshold costs.
A threshold that is picked on these rows must be judged on others.

```
$ fold-score -a sick --positive 1 -p risk --on id \\
    --pred-file submission.csv --calibration 4 clinic/test.csv
from    to      n       predicted       observed
0.0000  0.2500  19      0.0805  0.0526
0.2500  0.5000  13      0.3275  0.3077
0.5000  0.7500  6       0.5873  0.6667
0.7500  1.0000  8       0.8705  0.8750
$ fold-score -a sick --positive 1 -p risk --on id \\
    --pred-file submission.csv --threshold 0.3,0.5,0.7 \\
    -m recall,specificity --pretty clinic/test.csv
threshold   n  recall                       specificity
0.3        46  0.9375 ████████████████████       0.6667
0.5        46  0.6875 ██████████████▋            0.9000
0.7        46  0.4375 █████████▍                 0.9667
```

Fail unless it is better than the baseline, over patients and not visits:

```
$ fold-compare -a sick --positive 1 -p risk --on id \\
    --pred-file baseline.csv --pred-file submission.csv \\
    -m auc,log-loss --cluster patient --require 'gain>0' \\
    --pretty clinic/test.csv
metric      base   value     diff                            low     high       p  test
auc       0.5729  0.8958   0.3229          │├────●────┤   0.0568   0.5891  0.0227  block-jackknife
log-loss  0.6349  0.3927  -0.2422 ├───●───┤│             -0.4436  -0.0408  0.0289  clustered-t
(model submission.csv, n 46)
```

# A CROSS-VALIDATION

The learner is LIBLINEAR, which reads lines that begin with the class, and prints
one bare prediction for each. The predictions are matched by position, and each
file is a fold:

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

# BACKTESTS

Make three overlapping backtests of each city, four weeks long, two weeks apart
and a week ahead, and audit them all:

```
$ time-fold -t date -g city -k 3 --horizon 4weeks --step 2weeks \\
    --gap 1week -o weeks demand.csv
$ strat-check -t date -g city --gap 1week weeks/*.csv > audit.tsv
```

The model copies the rows that it predicts, and adds *pred*. Compare it with last
year's value. The rows of one date, in any city or backtest, are a cluster:

```
$ for i in 1 2 3; do awk -f forecast.awk \\
    weeks/train-$i.csv weeks/valid-$i.csv > made-$i.csv; done
$ fold-compare -p last_year,pred -a units --cluster date \\
    --pretty made-?.csv
   base   value     diff                                    low     high       p
13.8333  4.4583  -9.3750 ├─────────●────────┤       │  -14.5910  -4.1590  0.0075
(metric mae, model pred, n 24, test clustered-t)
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
