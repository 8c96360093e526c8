"""Benchmarks: `python -m tests.bench`. Each figure is a ratio taken within one run."""
