stratfold-recipes(7)

# NAME

stratfold-recipes - six jobs from start to finish, and work on a cluster

# DESCRIPTION

These run in a copy of the examples folder; see *stratfold*(7). In each, only the
model is another program.

# A CLASSIFIER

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

A model trained on _clinic/train.csv_ wrote _submission.csv_, with an *id* and a
*risk* for each test row, in any order. Score it, and compare it with a baseline:

```
$ fold-score -a sick --positive 1 -p risk --on id \\
    --pred-file submission.csv \\
    -m auc,log-loss,f1 --threshold 0.5 clinic/test.csv
n       auc     log-loss        f1
46      0.8958  0.3927  0.7333
$ fold-compare -a sick --positive 1 -p risk --on id \\
    --pred-file baseline.csv --pred-file submission.csv \\
    -m log-loss --keep-together patient --pretty clinic/test.csv
metric    model            n    base   value     diff      low     high       p  test
log-loss  submission.csv  46  0.6349  0.3927  -0.2422  -0.3904  -0.0941  0.0026  clustered-t
```

# A FORECAST

Make three backtests of four weeks, each a week ahead, and audit one:

```
$ time-fold -t date -k 3 --horizon 4weeks --gap 1week \\
    -o weeks demand.csv
$ strat-check -t date --gap 1week weeks/*-3.csv
part    label   count   expected
weeks/train-3.csv       all     50      50.0000
weeks/valid-3.csv       all     8       8.0000
```

The model copies the rows that it predicts, and adds *fold* and *pred*. Show its
error by city and fold, and compare it with last year's value, taking the rows of
one date as a unit:

```
$ for i in 1 2 3; do awk -f forecast.awk fold=$i \\
    weeks/train-$i.csv weeks/valid-$i.csv > made-$i.csv; done
$ fold-mae -p pred -a units -g city -f fold --per-fold made-?.csv
group   fold    n       mae
Kazan   1       4       3.2500
Kazan   2       4       5.2500
Kazan   3       4       3.5000
Osaka   1       4       6.7500
Osaka   2       4       3.7500
Osaka   3       4       5.2500
$ fold-compare -p last_year,pred -a units --keep-together date \\
    --pretty made-?.csv
metric  model   n     base   value     diff       low     high       p  test
mae     pred   24  13.9167  4.6250  -9.2917  -11.9923  -6.5911  0.0000  clustered-t
```

# AN EVALUATION OF LANGUAGE MODELS

Draw 30 questions in proportion to their topics:

```
$ gzip questions.jsonl
$ strat-split -c topic --key id -m 30 --only valid \\
    questions.jsonl.gz | gzip > sample.jsonl.gz
```

Each model's file has an *answer* and an array of *tags* for each *id*, or *null*
where it refused. Count a refusal as wrong, and compare:

```
$ fold-score -a tags --multi , -m accuracy,f1 --average micro \\
    --pred-file large.jsonl --on id --missing-wrong sample.jsonl.gz
n       accuracy        f1
30      0.7000  0.8632
$ fold-compare -a answer -m accuracy --on id --missing-wrong \\
    --pred-file small.jsonl --pred-file large.jsonl \\
    --pretty sample.jsonl.gz
metric    model         n    base   value    diff      low    high       p  test
accuracy  large.jsonl  30  0.5667  0.8000  0.2333  -0.0004  0.4671  0.0504  paired-t
```

# A CROSS-VALIDATION

The learner is *timbl*(1). It reads a CSV with no header and the class last, and
adds its prediction to each test row. Column 1 is an id. The same seed gives the
same folds in every command, so the fifth column of _folds.csv_ tells where each
row was tested:

```
$ strat-fold -c 4 leaves.csv > folds.csv
$ seq 5 | xargs -P 2 -I @ sh -c '
    strat-fold -c 4 --except @ leaves.csv > train-@ &&
    strat-fold -c 4 --only @ leaves.csv > test-@ &&
    timbl -mN:I1 -f train-@ -t test-@ -o out-@ > log-@ 2>&1'
$ cat out-? | fold-score -a 4 -f 5 -p 5 --pred-file - --on 1 \\
    -m accuracy,f1 --average macro --spread --pretty folds.csv
 n  accuracy                       accuracy-sd      f1   f1-sd
60    0.8833 ████████████████████       0.0745  0.8872  0.0732
```

# A FOLDER OF IMAGES

A path is a row, and its folder the class. Under *--stable* no file changes sides
when others come:

```
$ mkdir -p img/cat img/dog
$ touch img/cat/{1..12}.jpg img/dog/{1..8}.jpg
$ find img -type f | strat-split -d / -c 2 --key 1- --stable \\
    -p 25 -q --only valid | sort | xargs
img/cat/11.jpg img/cat/8.jpg img/cat/9.jpg img/dog/1.jpg img/dog/4.jpg img/dog/8.jpg
$ touch img/dog/{9..12}.jpg
$ find img -type f | strat-split -d / -c 2 --key 1- --stable \\
    -p 25 -q --only valid | sort | xargs
img/cat/11.jpg img/cat/8.jpg img/cat/9.jpg img/dog/1.jpg img/dog/4.jpg img/dog/8.jpg img/dog/9.jpg
```

Where folders nest, have *find*(1) print each file's class, a tab and its path,
and give *-c 1 --key 2*.

Take two of each class, whatever order *find*(1) lists them in:

```
$ find img -type f | strat-split -d / -c 2 --key 1- \\
    --per-class 2 --only sample | sort | xargs
img/cat/2.jpg img/cat/8.jpg img/dog/4.jpg img/dog/7.jpg
```

# A GATE

With the files of the first recipe, fail if a patient is on both sides, or if the
second model may be worse than the first by 0.01 or more. Here it is:

```
$ strat-check -c sick --keep-together patient clinic/*.csv \\
    > audit.tsv &&
  fold-compare -a sick --positive 1 -p risk --on id -m auc \\
    --pred-file submission.csv --pred-file baseline.csv \\
    --require 'low>-0.01' clinic/test.csv > gain.tsv; echo $?
fold-compare: the requirement 'low>-0.01' is not met: it is -0.510666 (metric auc, model 'baseline.csv')
3
```

; include recipes-shards
# SEE ALSO

*stratfold*(7), *stratfold-table*(5)
