"""The command line, the build and the local server. Never sent to the browser."""
