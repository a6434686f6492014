"""Bots against bots: what `parlour match` and the benchmarks run. The browser does not get it."""
