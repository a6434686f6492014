"""What stands round a board, and what is put away."""


def test_typing_and_evenglows_list_come_out_with_one_control_which_is_remembered(visit):
    def out():
        return len(tab.all(".typing.out")), len(tab.all("#moves"))

    tab = visit(game="evenglow", seats="human", seed_card=1)
    tab.tap("1m12", "end")
    tab.wait()
    assert out() == (0, 0)
    tab.press("Moves")
    tab.reload()
    assert out() == (1, 1)
    tab.go(game="evl", seats="human,human")
    tab.press("Type a move")
    tab.type("c2")
    assert (out(), tab.played) == ((0, 1), 1)


def test_with_the_list_put_away_there_is_still_a_way_back_from_an_earlier_move(visit):
    tab = visit(game="evenglow", seats="human", seed_card=1)
    tab.tap("1m12", "end")
    tab.window.do("step:first")
    tab.press("Latest")
    assert (tab.played, tab.all(".stepper")) == (1, [])


def test_a_review_after_a_game_puts_write_and_publish_away_until_they_are_asked_for(visit):
    tab = visit(record='[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] d2 d3')
    tab.press("Review")
    assert tab.texts(".tabs button span") == ["Review"]
    tab.press("Write or publish", "Review")
    assert tab.texts(".tabs button") == ["Review", "Write", "Publish"]


def test_a_study_has_no_review_tab_until_there_is_a_move(visit):
    tab = visit(page="analysis", record='[Game "EVL"]')
    assert tab.texts(".tabs button") == ["Write", "Publish"]
    tab.tap("c2")
    assert tab.texts(".tabs button") == ["Review", "Write", "Publish"]
