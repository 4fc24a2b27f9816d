"""What a controller is given, what it may answer, and what becomes of its mistakes."""

import signal
import threading
import time

import numpy as np
import pytest
from controllers import First, Random, Scripted, by_choices, digests
from serving import python, wait_until

import odeon


@pytest.mark.parametrize(
    "spell",
    [int, str, np.int64, np.array, lambda move: move.text.split()[1], lambda m: m.text.upper()],
)
def test_an_answer_is_a_move_its_index_or_its_text(client, spell):
    spelling = Scripted(lambda turn: spell(turn.random.choice(turn.moves)))
    spelled = client.play("connect_four", [spelling, First()], 3, seed=1)
    assert digests(spelled) == digests(client.play("connect_four", [Random(), First()], 3, seed=1))


def test_turns_that_are_kept_do_not_change(client):
    seen = []

    def answer(turn):
        seen.append((dict(turn.view.cells), list(turn.moves), list(turn.events)))
        return turn.random.choice(turn.moves)

    keeping = Scripted(answer)
    client.play("goofspiel", [keeping, Random()], 3)
    assert [(turn.view.cells, turn.moves, turn.events) for turn in keeping.turns] == seen


def test_each_seat_has_a_memory_and_a_seed_of_its_own(client):
    def answer(turn):
        moves = turn.memory.setdefault("moves", [])
        assert len(moves) == turn.decision - 1
        assert turn.last_answer == (moves[-1] if moves else None)
        moves.append(turn.random.choice(turn.moves))
        return moves[-1]

    both = Scripted(answer)
    client.play("goofspiel", [both, both], 5, seed=1, strict=True)

    assert [sorted(ending.memory["moves"]) for ending in both.endings] == [list(range(13))] * 10
    assert len({turn.seed for turn in both.turns}) == 10


def test_a_seat_hears_each_event_once_and_sees_the_end(client):
    seat = Scripted()
    (result,) = client.play("goofspiel", [seat, Random()])

    (ending,) = seat.endings
    steps = list(client.replay(result).steps(0))
    heard = [event for each in [*seat.turns, ending] for event in each.events]
    assert heard == [event for step in steps for event in step.events]
    assert len(heard) == 13
    assert (ending.view, ending.end) == (steps[-1].view, "finished")
    assert seat.turns[0].seed_commitment == client.replay(result).commitment


def test_an_exception_shows_its_traceback_and_resigns_that_seat_only(server):
    with python(
        """if True:
        import sys, odeon
        class Fragile(odeon.Controller):
            def act(self, turn):
                return turn.moves[0 // (turn.match_index != 1 or turn.decision != 2)]
        with odeon.connect(sys.argv[1]) as client:
            for each in client.play("connect_four", [Fragile(), "first"], count=3):
                print(each.end, each.forfeited_seats, each.returns)
        """,
        server.address,
    ) as program:
        output, errors = program.communicate()

    won = "finished [] [1.0, -1.0]"
    assert output.splitlines() == [won, "forfeit [0] [-1.0, 1.0]", won]
    assert "Fragile failed, and resigns seat 0 of match" in errors
    assert errors.count("Traceback") == 1
    assert "in act" in errors
    assert "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "the answer is None"),
        (9, "from 0 to 8, not 9"),
        (-1, "from 0 to 8, not -1"),
        (1.0, "not 1.0"),
        (True, "not True"),
        ([1], r"not \[1\]"),
        ("mark_square 10", "square must be a number from 1 to 9"),
        ("mark 3", "unknown action 'mark'"),
        ("", "empty"),
        (0, "mark_square 1 is not legal now; choose from mark_square 2, "),
        (odeon.DECLINE, "cannot decline"),
    ],
)
def test_a_wrong_answer_is_explained(client, caplog, answer, words):
    entrants = [First(), Scripted(lambda turn: answer)]
    (result,) = client.play("tic_tac_toe", entrants)

    assert (result.end, result.forfeited_seats, result.steps) == ("forfeit", [1], 1)
    assert caplog.records[0].exc_info[0] is odeon.IllegalMoveError
    with pytest.raises(odeon.IllegalMoveError, match=words):
        client.play("tic_tac_toe", entrants, strict=True)


def test_a_controller_may_resign(client, caplog):
    (result,) = client.play("chess", [First(), Scripted(lambda turn: odeon.RESIGN)])
    assert (result.end, result.reason, result.returns) == ("forfeit", "seat 1 resigned", [1, -1])
    assert not caplog.records


def test_where_seats_are_open_the_match_goes_on_without_one_that_fails(client):
    failing = Scripted(lambda turn: 1 / 0)
    (result,) = client.play("skirmish", [failing, Random()], settings={"turns": 20})
    assert (result.end, result.steps) == ("finished", 20)
    assert (len(failing.turns), len(failing.endings)) == (1, 1)


def test_a_failure_at_the_end_costs_nothing(client, caplog):
    class Sore(First):
        def on_end(self, ending):
            raise RuntimeError("no comment")

    (result,) = client.play("tic_tac_toe", [Sore(), First()])
    assert result.returns == [1, -1]
    assert "no comment" in caplog.text


@pytest.mark.parametrize("threads", [0, 2])
def test_a_strict_run_passes_the_exception_on_and_aborts_its_matches(client, threads):
    failing = Scripted(lambda turn: {}["plan"])
    with pytest.raises(KeyError, match="plan"):
        client.play("connect_four", [failing, First()], 5, strict=True, threads=threads)
    assert client.match(failing.turns[0].match_id).result.end == "aborted"


@pytest.mark.parametrize(
    "play",
    [
        'client.play("chess", [Stuck(), Stuck()], count=3)',
        'client.play("chess", [Stuck(), Stuck()], count=3, threads=2)',
        'client.play("chess", [Busy(), Busy()], count=10**9)',
        'print(flush=True); client.play("chess", ["mcts:10000", "mcts:10000"])',
        'print(flush=True); odeon.run(Busy(), client.address, client.add_player("ada"))',
    ],
)
def test_ctrl_c_ends_any_run_and_leaves_no_match(start_server, play):
    server = start_server()
    with python(
        f"""if True:
        import signal, sys, time, odeon
        signal.signal(signal.SIGINT, signal.default_int_handler)
        class Stuck(odeon.Controller):
            def act(self, turn):
                print()
                time.sleep(3600)
        class Busy(odeon.Controller):
            def act(self, turn):
                if turn.decision == 2 and turn.match_index == 0:
                    print()
                return turn.random.choice(turn.moves)
        with odeon.connect(*sys.argv[1:]) as client:
            {play}
        """,
        server.address,
        server.admin_token,
    ) as program:
        program.stdout.readline()
        program.send_signal(signal.SIGINT)
        errors = program.communicate()[1]

    assert program.returncode == -signal.SIGINT
    assert errors.endswith("KeyboardInterrupt\n")
    with odeon.connect(server.address) as client:
        assert list(client.live_matches()) == []


def test_a_seat_declines_where_the_first_answer_takes_the_step(client):
    settings = {"days": 1, "hours": 3}
    declining = Scripted(lambda turn: odeon.DECLINE)
    by_number = Scripted(lambda turn: turn.schema.move_count)
    (result,) = client.play("coffee_market", [declining, by_number], settings=settings, strict=True)

    moves = [played.move for step in client.replay(result).steps() for played in step.moves]
    assert (result.steps, moves) == (3, [None] * 6)
    assert all(turn.may_decline for turn in declining.turns)


def test_a_turn_is_cancelled_when_another_seat_takes_the_step(client):
    thinking = threading.Event()

    def slowly(turn):
        if turn.decision == 1:
            thinking.set()
            wait_until(lambda: turn.cancelled)
            return "buy 1 tea 1" if turn.move("buy 1 tea 1") in turn.moves else "wait"
        return "wait"

    def quickly(turn):
        thinking.wait()
        return "wait"

    entrants = [Scripted(slowly), Scripted(quickly)]
    (result,) = client.play("coffee_market", entrants, settings={"days": 1}, threads=1, strict=True)

    played = [played for step in client.replay(result).steps() for played in step.moves]
    assert played[0].seat == 1
    assert {str(each.move) for each in played} == {"wait"}


def test_options_lead_to_exactly_the_listed_moves(client):
    def all_moves(turn, action, chosen=()):
        if len(chosen) == len(action.choices):
            return [turn.move(action.name, *chosen)]
        options = turn.options(action.name, *chosen)
        return [move for value in options for move in all_moves(turn, action, (*chosen, value))]

    for game in ("coffee_market", "chess", "skirmish"):
        seat = Scripted()
        client.play(game, [seat, Random()], seed=1)
        for turn in seat.turns[:30]:
            actions = [action for action in turn.schema.actions if action.name in turn.actions]
            assert [move for action in actions for move in all_moves(turn, action)] == turn.moves


@pytest.mark.parametrize("threads", [0, 1])
def test_moves_that_are_too_many_to_list_are_made_choice_by_choice(test_games, threads):
    def answer(turn):
        assert turn.actions == ["aim", "bracket"]
        assert list(turn.options("bracket", 95)) == [96, 97, 98, 99, 100]
        assert list(turn.options("bracket", 100)) == []
        rows = turn.options("aim", 7)
        assert (len(rows), rows[-1], rows[1:3], 299 in rows, 300 in rows) == (
            300,
            299,
            [1, 2],
            1,
            0,
        )
        with pytest.raises(odeon.FailedPreconditionError, match=r"too many to list.*turn\.options"):
            _ = turn.moves
        with pytest.raises(odeon.InvalidArgumentError, match="no choice follows"):
            turn.options("aim", 1, 2)
        return by_choices(turn)

    results = test_games.play("artillery", [Scripted(answer)] * 2, 5, threads=threads, strict=True)
    assert [(result.end, result.steps) for result in results] == [("finished", 4)] * 5


def test_a_move_that_only_the_server_knows_to_be_illegal_resigns_the_seat(test_games, caplog):
    entrants = [Scripted(lambda turn: "bracket 50 40"), Random()]
    (result,) = test_games.play("artillery", entrants)

    assert (result.end, result.forfeited_seats) == ("forfeit", [0])
    assert "was refused bracket 50 40, and resigns" in caplog.text
    with pytest.raises(odeon.IllegalMoveError, match="bracket 50 40"):
        test_games.play("artillery", entrants, strict=True)


def test_metadata_is_shown_to_its_readers_and_kept(client):
    def answer(turn):
        turn.annotate("plan", f"é{turn.decision}")
        turn.annotate("boast", turn.decision, public=True)
        return turn.moves[0]

    writer, other = Scripted(answer), Scripted(First().act)
    (result,) = client.play("tic_tac_toe", [writer, other])

    assert writer.turns[1].view.metadata("plan", seat=0) == "é1"
    assert other.turns[1].view.metadata("plan", seat=0) is None
    assert other.turns[1].view.metadata("boast", seat=0) == "2"
    assert client.replay(result).step(3).notes == {(0, "plan"): "é2", (0, "boast"): "2"}


def test_metadata_that_is_refused_does_not_cost_the_move(client, caplog):
    def answer(turn):
        turn.annotate("essay", "x" * 100_000)
        with pytest.raises(odeon.InvalidArgumentError, match="more than a MiB"):
            turn.annotate("book", "x" * 5_000_000)
        return turn.moves[0]

    (result,) = client.play("tic_tac_toe", [Scripted(answer), First()], strict=True)
    assert result.returns == [1, -1]
    assert "the metadata of Scripted in seat 0" in caplog.text


class Batched(odeon.Controller):
    def __init__(self, answer):
        self.answer = answer
        self.sizes = []

    def act_batch(self, batch):
        self.sizes.append(len(batch))
        return self.answer(batch)


def test_a_batch_has_all_the_turns_that_wait(client):
    batched = Batched(lambda batch: [turn.random.choice(turn.moves) for turn in batch])
    results = client.play("connect_four", [batched, batched], 200, seed=1)

    singly = client.play("connect_four", [Random(), Random()], 200, seed=1)
    assert digests(results) == digests(singly)
    assert sum(batched.sizes) == sum(result.steps for result in results)
    assert max(batched.sizes) > 1


def test_a_batch_has_stacked_arrays(client):
    def answer(batch):
        assert batch.observation.dtype == np.float32
        assert batch.observation.shape[0] == len(batch)
        assert [row.nonzero()[0].tolist() for row in batch.action_mask] == [t.moves for t in batch]
        return batch.action_mask.argmax(axis=1)

    results = client.play("connect_four", [Batched(answer), "random"], 50, seed=1, strict=True)
    assert digests(results) == digests(client.play("connect_four", [First(), "random"], 50, seed=1))


def test_a_batch_holds_one_game(client):
    def answer(batch):
        assert {turn.schema.name for turn in batch} == {batch.schema.name}
        return [turn.moves[0] for turn in batch]

    matches = client.create_matches("tic_tac_toe", count=5) + client.create_matches("othello")
    tokens = [token for match in matches for token in match.seat_tokens]
    results = client.play_seats(dict.fromkeys(tokens, Batched(answer)), strict=True)
    assert [result.end for result in results] == ["finished"] * 6


def test_a_wrong_answer_in_a_batch_resigns_its_seat_only(client):
    batched = Batched(lambda batch: [99 if t.match_index == 3 else t.moves[0] for t in batch])
    results = client.play("tic_tac_toe", [batched, First()], 6)
    assert [result.index for result in results if result.end == "forfeit"] == [3]


@pytest.mark.parametrize("answers", [[], None, "5", np.int64(3)])
def test_a_batch_needs_an_answer_for_each_turn(client, answers):
    with pytest.raises(odeon.IllegalMoveError, match="act_batch must return 1 answers"):
        client.play("tic_tac_toe", [Batched(lambda batch: answers), First()], strict=True)


def test_controllers_run_on_the_calling_thread_unless_threads_are_asked_for(client):
    threads = set()
    noting = Scripted(lambda turn: threads.add(threading.current_thread()) or turn.moves[0])
    client.play("tic_tac_toe", [noting, First()], 3)
    assert threads == {threading.current_thread()}

    together = threading.Barrier(4, timeout=60)
    blocking = Scripted(lambda turn: (together.wait(), turn.moves[0])[1])
    results = client.play("tic_tac_toe", [blocking, First()], 4, threads=4, strict=True)
    assert [result.steps for result in results] == [7] * 4


def test_time_is_left_only_under_a_clock(client):
    def answer(turn):
        before = turn.time_left
        time.sleep(0.01)
        assert 0 < turn.time_left < before <= 500
        assert 500 < turn.bank <= 1000 + 7 * (turn.decision - 1)
        assert turn.increment == 7
        return turn.moves[0]

    clock, unclocked = odeon.Clock(move_time=500, bank=1000, increment=7), Scripted()
    client.play("tic_tac_toe", [Scripted(answer), First()], clock=clock, strict=True)
    client.play("tic_tac_toe", [unclocked, First()])

    first = unclocked.turns[0]
    assert (first.time_left, first.bank, first.increment) == (None, None, 0)


def test_a_clock_is_spelled_as_on_the_command_line():
    assert odeon.Clock.of("10+0.1") == odeon.Clock(bank=10, increment=0.1)
    assert odeon.Clock.of("60") == odeon.Clock(bank=60)


def test_a_late_controller_does_not_make_its_opponent_late(client):
    late = Scripted(lambda turn: wait_until(lambda: turn.cancelled) and turn.moves[0])
    (result,) = client.play("goofspiel", [late, First()], clock=odeon.Clock(move_time=2))
    assert (result.end, result.forfeited_seats) == ("forfeit", [0])


def test_under_a_clock_no_turn_waits_behind_another_match(client):
    seat = Scripted()
    client.play("tic_tac_toe", [seat, seat], 3, clock="1000+1")
    indexes = [turn.match_index for turn in seat.turns]
    assert indexes == sorted(indexes)


def test_in_real_time_a_slow_controller_is_given_the_latest_view(client):
    def answer(turn):
        time.sleep(0.05)
        return turn.random.choice(turn.moves)

    slow = Scripted(answer)
    clock = odeon.Clock(tick=0.005)
    (result,) = client.play("skirmish", [slow], settings={"turns": 200}, clock=clock, strict=True)

    played = [each for step in client.replay(result).steps() for each in step.moves]
    assert (result.end, result.steps) == ("finished", 200)
    assert 0 < sum(not each.late for each in played) <= len(slow.turns) < 200
    turns = [turn.view.scene.turn for turn in slow.turns]
    assert turns == sorted(set(turns))
