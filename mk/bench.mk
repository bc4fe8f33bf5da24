# The benchmark; docs/performance.md describes it.
.PHONY: bench bench-cycles bench-record

# bench-cycles leaves out what is timed by the clock, and so is the same on every machine.
bench: BENCH_SCRIPTS := $(sort $(wildcard bench/*.py))
bench-cycles: BENCH_SCRIPTS := \
    $(filter-out bench/build_time.py bench/emulator.py bench/page.py,$(sort $(wildcard bench/*.py)))

bench bench-cycles: all
	@status=0; for script in $(BENCH_SCRIPTS); do \
	    echo "== $$script"; BUILD=$(BUILD) $(PYTHON) $$script || status=1; \
	done; exit $$status

bench-record: all
	@BUILD=$(BUILD) $(PYTHON) bench/kernels.py --record
