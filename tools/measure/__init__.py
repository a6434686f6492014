"""Measure the built site in Chromium: `python -m tools.measure SITE`. See docs/performance.md."""
