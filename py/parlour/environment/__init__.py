"""The games as PettingZoo environments. Only this package needs the extra `env`."""
