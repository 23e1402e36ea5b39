import pytest

from games.rules.moves import Kind, Refused
from games.rules.rings import ring_of_each_place
from tests.games.rules.play import Play


def test_rings():
    assert ring_of_each_place(12) == [0] * 12
    assert ring_of_each_place(26) == [0] * 10 + [1] * 16


def test_the_first_clock_waits_three_seconds_for_pictures():
    play = Play(begin=False)
    play.wait(2999)
    play.shows(phase="waiting", ms_left=1)
    play.wait(1)
    play.shows(phase="choosing", ms_left=20_000, **{"try": 1})


def test_the_wait_ends_when_every_person_has_the_pictures():
    play = Play((None, "easy", None), begin=False)
    play.do(Kind.READY, 0)
    play.shows(phase="waiting")
    play.do(Kind.READY, 2)
    play.shows(phase="choosing", ms_left=20_000)


def test_changing_the_choice_does_not_reset_the_clock():
    play = Play()
    play.wait(4000)
    play.do(Kind.CHOOSE, 0, 3)
    play.wait(4000)
    play.do(Kind.CHOOSE, 0, 5)
    play.shows(hand=5, ms_left=12_000, tries=(0, 0))


def test_the_verdict_comes_after_the_slide_and_three_seconds():
    play = Play()
    place = play.right
    play.check(place)
    play.wait(3499)
    play.shows(phase="checking", hand=place, verdict=None, scores=(0, 0), collected=())
    play.wait(1)
    play.shows(phase="result", verdict="match", scores=(1, 0), collected=(place,), ms_left=1500)
    play.shows(drawn="drawn-0", **{"try": 1})


def test_a_match_earns_another_turn_with_a_new_shell():
    play = Play()
    play.match()
    play.shows(phase="choosing", turn=0, drawn="drawn-1", hand=None, ms_left=20_000, **{"try": 2})


def test_a_miss_passes_the_turn_with_the_same_shell():
    play = Play((None, None, None), first=2)
    place = play.wrong
    play.miss()
    play.shows(turn=0, drawn="drawn-0", collected=(), missed=(place,), tries=(0, 0, 1))


def test_at_the_deadline_a_chosen_shell_goes_to_check():
    play = Play()
    play.do(Kind.CHOOSE, 0, play.right)
    play.wait(20_000)
    play.shows(phase="checking", tries=(1, 0))
    with pytest.raises(Refused, match="not_choosing"):
        play.check(play.right)
    play.wait(5000)
    play.shows(scores=(1, 0), tries=(1, 0))


def test_a_deadline_with_no_choice_spends_one_try():
    play = Play()
    play.wait(20_000)
    play.shows(phase="result", verdict="timeout", tries=(1, 0))
    play.wait(1500)
    play.shows(phase="choosing", turn=1, drawn="drawn-0", tries=(1, 0))


def test_with_no_limit_nothing_is_due():
    play = Play(limit_s=0)
    play.wait(3_600_000)
    play.shows(phase="choosing", ms_left=None, ms_total=None, tries=(0, 0))


@pytest.mark.parametrize(
    ("seat", "place", "try_number", "reason"),
    [
        (1, 0, 2, "not_your_turn"),
        (2, 0, 2, "not_playing"),
        (0, 0, 1, "stale_try"),
        (0, 0, 3, "stale_try"),
        (0, -1, 2, "bad_place"),
        (0, 12, 2, "bad_place"),
        (0, None, 2, "bad_place"),
        (0, "collected", 2, "bad_place"),
    ],
)
@pytest.mark.parametrize("kind", [Kind.CHOOSE, Kind.CHECK])
def test_refusals(kind, seat, place, try_number, reason):
    play = Play()
    play.match()
    with pytest.raises(Refused, match=reason):
        play.do(kind, seat, play.state.collected[0] if place == "collected" else place, try_number)


def test_the_last_pair_is_played_like_any_other():
    play = Play()
    play.match(11)
    play.time_out()
    play.check(play.right)
    play.wait(3500)
    play.shows(phase="result", outcome=None)
    play.wait(1500)
    play.shows(phase="finished", outcome="win", winners=[0], scores=(11, 1), drawn=None, turn=None)


@pytest.mark.parametrize(
    ("scores", "outcome", "winners", "ranks"),
    [
        ((5, 5, 2), "win", [0, 1], [1, 1, 3]),
        ((2, 2, 8), "win", [2], [2, 2, 1]),
        ((4, 4, 4), "draw", [], [1, 1, 1]),
        ((13, 13), "draw", [], [1, 1]),
        ((12,), "solo", [], [1]),
    ],
)
def test_standings(scores, outcome, winners, ranks):
    play = Play([None] * len(scores), pairs=sum(scores))
    for seat, score in enumerate(scores):
        if seat:
            play.miss()
        play.match(score)
    play.shows(phase="finished", scores=scores, outcome=outcome, winners=winners, ranks=ranks)


def test_solo_counts_timeouts_as_tries_and_only_choosing_as_thinking():
    play = Play([None])
    play.time_out()
    play.wait(2500)
    play.miss()
    play.match(12)
    play.shows(outcome="solo", tries=(14,))
    assert play.state.thinking_ms == (22_500,)


def computers_tries(limit_s, seeds=range(30)):
    """For each try: when it began, and its moves."""
    for seed in seeds:
        play = Play(("easy", None), pairs=26, limit_s=limit_s, seed=seed)
        began = play.now
        play.wait(7000)
        yield began, [move for move in play.log if move.seat == 0 and move.at_ms <= play.now]


@pytest.mark.parametrize("limit_s", [10, 0])
def test_the_computer_thinks_for_two_to_seven_seconds(limit_s):
    for began, moves in computers_tries(limit_s):
        check = next(move for move in moves if move.kind is Kind.CHECK)
        assert 2000 <= check.at_ms - began <= 7000
        assert moves[moves.index(check) - 1].place == check.place, "its hand shows first"


def test_the_computers_hand_sometimes_wavers():
    places = [{move.place for move in moves[:3]} for _, moves in computers_tries(20)]
    assert {len(each) for each in places} >= {1, 2}


def test_the_computer_avoids_shells_already_missed():
    play = Play((None, "hard"))
    decoy = play.wrong
    play.sight.drawn[0] = play.sight.ground[decoy]
    play.miss()
    play.wait(7000)
    places = [move.place for move in play.log if move.seat == 1]
    assert places
    assert decoy not in places
