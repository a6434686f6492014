"""Benchmarks, training and puzzle mining. Run each from the project's root with `python -m`."""
