"""The app: routes, screens, saves and the worker. Only this package imports the browser."""
