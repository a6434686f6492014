"""Changing house rules, as a person would."""


def match_box(tab, *taps):
    """From the scorer to House rules, and back."""
    tab.click(tab.all(".basis a")[0])
    if "standard" in taps:
        tab.press(*["Use the standard rules"] * bool(tab.controls("Use the standard rules")))
    else:
        tab.tap(*taps)
    tab.press("Back")
