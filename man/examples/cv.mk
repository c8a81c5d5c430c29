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
