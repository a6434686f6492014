import random

import pytest

from tools.bench import sprt


@pytest.mark.parametrize(("truth", "wrong"), [(0.5, "passes"), (0.55, "fails")])
def test_it_is_wrong_about_as_seldom_as_it_says(truth, wrong):
    test, chance, verdicts = sprt.Test(0.5, 0.55), random.Random(0), []
    for _ in range(100):
        samples = []
        while abs(test.ratio(samples)) < sprt.BOUND:
            samples += [chance.gauss(truth, 0.12)]
        verdicts.append(test.verdict(samples))
    assert all(verdicts)
    assert sum(verdict.startswith(wrong) for verdict in verdicts) <= 10
