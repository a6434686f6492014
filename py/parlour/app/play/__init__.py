"""One controller for every board, and the referees. See docs/architecture.md."""
