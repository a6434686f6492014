"""What tests of games with friends share."""

EVL = {"game": "evl", "seats": "human,friend"}
GARDENS = {"game": "evenglow", "seats": "human,friend", "deck": "15 1 2 3 4 5 6 7", "seed_card": 1}


def invitation(tab):
    return tab.all("[data-invite]")[0]["data-invite"]


def delivery(tab):
    return tab.all("[data-delivery]")[0]["data-delivery"]


def place(tab):
    return tab.window.screen.remote


def play(*turns):
    for tab, *moves in turns:
        tab.type(*moves)
        tab.wait(1)


def copied(tab, *buttons):
    for button in buttons:
        tab.press(button)
        tab.wait(1)
    return tab.platform.clipboard.split()[-1]
