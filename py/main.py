"""The page's entry point, run by PyScript."""

from parlour.web import app

app.start()
