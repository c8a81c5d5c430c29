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
```

List one model's topics, the weakest first:

```
$ fold-score -m mean -p correct -g topic --interval \\
    --cluster question -N run-v2.jsonl | sort -k 3,3n
```

Overlapping intervals do not mean a tie; a paired test is sharper. This one
passes only if the new release is at worst 5 points below the last:

```
$ fold-compare -m mean -p correct --on question,try \\
    --cluster question --require 'low>-0.05' --pretty \\
    --pred-file run-v1.jsonl --pred-file run-v2.jsonl
```

Where a log holds the answers themselves, the tools can grade them. Here *null*
is a refusal, and counts as wrong:

```
$ fold-score -m accuracy -a answer --on id --missing-wrong \\
    --pred-file large.jsonl --interval questions.jsonl
```

# A CONTAMINATION CHECK

List the rows of a benchmark whose text is also in the training file. The two
need share only that column:

```
$ strat-check --keep-together text --leaks \\
    tickets.jsonl benchmark.csv | cut -f 1,3-
```

# IMAGES IN PARQUET

Split, look for an image that is in both parts, and score by id:

```
$ strat-split -c label --part test=50% -o photos photos.parquet
$ strat-check --keep-together image.bytes --leaks -q \\
    photos/*.parquet | cut -f 1,3,4
```

Keeping the copies together mends that:

```
$ strat-split -c label --part test=50% \\
    --keep-together image.bytes -o clean photos.parquet
$ strat-check --keep-together image.bytes clean/*.parquet
$ fold-score -m accuracy -a label --on id --interval \\
    --pred-file photo-guesses.csv clean/test.parquet
```

# A CLASSIFIER OF PATIENTS

Hold out whole patients, and audit the split:

```
$ strat-split -c sick --keep-together patient --part test=40% \\
    -o clinic visits.csv
$ strat-check -c sick --keep-together patient clinic/*.csv
```

A model wrote _submission.csv_, with an *id* and a *risk* for each held-out row.
See whether its risks can be taken at face value, and what each threshold costs.
A threshold that is picked on these rows must be judged on others.

```
$ fold-score -a sick --positive 1 -p risk --on id \\
    --pred-file submission.csv --calibration 4 clinic/test.csv
$ fold-score -a sick --positive 1 -p risk --on id \\
    --pred-file submission.csv --threshold 0.3,0.5,0.7 \\
    -m recall,specificity --pretty clinic/test.csv
```

Fail unless it is better than the baseline, over patients and not visits:

```
$ fold-compare -a sick --positive 1 -p risk --on id \\
    --pred-file baseline.csv --pred-file submission.csv \\
    -m auc,log-loss --cluster patient --require 'gain>0' \\
    --pretty clinic/test.csv
```

# A CROSS-VALIDATION

The learner is LIBLINEAR, which reads lines that begin with the class, and prints
one bare prediction for each. The predictions are matched by position, and each
file is a fold:

```
$ strat-fold -c 1 -d blank --ragged -o folds leaves.svm
$ for i in 1 2 3 4 5; do \\
    liblinear-train -q -B 1 folds/train-$i.svm model &&
    liblinear-predict -q folds/valid-$i.svm model guess-$i; done
$ cat guess-? | fold-score -d blank --ragged -a 1 -p 1 \\
    --pred-file - -f @file -m accuracy --spread folds/valid-?.svm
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
```

# EACH USER'S LAST EVENTS

Hold out each user's last two ratings. Score two models for each user, and compare
those scores, so that every user counts once:

```
$ time-split -t date -g user -m 2 -o last ratings.csv
$ fold-score -m rmse -p old,new -a stars -g user last/valid.csv |
    fold-compare -m mean -p rmse --model model --base old \\
    --on group --pretty
```

# A FOLDER OF IMAGES

A path is a row, and its folder the class. *%P* leaves out the root, so moving or
renaming that changes nothing, and under *--stable* no file changes sides when
others come:

```
$ mkdir -p img/cat img/dog
$ touch img/cat/{1..12}.jpg img/dog/{1..8}.jpg
$ find img -type f -printf '%P\\n' | strat-split -d / -c 1 \\
    --key 1- --stable -p 25 --only valid | sort | xargs
$ mv img pets; touch pets/dog/{9..12}.jpg
$ find pets -type f -printf '%P\\n' | strat-split -d / -c 1 \\
    --key 1- --stable -p 25 --only valid | sort | xargs
```

Where folders nest, have *find*(1) print each file's class, a tab and that path,
and give *-c 1 --key 2*. For two of each class, give *--per-class 2 --only
sample* in place of the last three flags.

; include recipes-shards
# SEE ALSO

*stratfold*(7), *stratfold-table*(5)
