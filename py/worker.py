"""The worker's entry point, run by PyScript. The page calls what it exports."""

from parlour.coach import jobs
from parlour.web.worker import Desk

desk = Desk(jobs.run)
begin, step, drop = desk.begin, desk.step, desk.drop

__export__ = ["begin", "step", "drop"]
