"""Measures tictaclog beside OpenSpiel, for docs/benchmarks.md. It needs `pip install open_spiel`.

python3 benches/openspiel.py speed hex reversi
python3 benches/openspiel.py match hex --games 40
"""

import argparse
import os
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator

import pyspiel  # type: ignore[import-not-found]

PROGRAM = os.environ.get("TICTACLOG", "target/release/tictaclog")
UCT_CONSTANT = 1.4
GO = "go(board_size=7,komi=7.5,max_game_length=300)"

Namer = Callable[[pyspiel.State, int], str | None]


def square(column: int, row: int) -> str:
    return "abcdefghijk"[column] + str(row + 1)


def in_ultimate(state: pyspiel.State, action: int) -> str | None:
    """OpenSpiel has an action of its own for choosing a small board."""
    words = state.action_to_string(action)
    if words.startswith("Choose"):
        return None
    (board_row, board_column), (row, column) = divmod(int(words.split()[2].rstrip(":")), 3), divmod(action, 3)
    return square(3 * board_column + column, 8 - 3 * board_row - row)


def in_breakthrough(state: pyspiel.State, action: int) -> str:
    """Its first player starts at the top."""
    words = state.action_to_string(action)
    return "-".join(words[at] + str(9 - int(words[at + 1])) for at in (0, 2))


# Our game, theirs, and what we call their actions.
GAMES: dict[str, tuple[str, Namer]] = {
    "four-in-a-row": ("connect_four", lambda state, action: square(action, state.history().count(action))),
    "ultimate": ("ultimate_tic_tac_toe", in_ultimate),
    "hex": ("hex(board_size=11)", lambda _, action: square(action % 11, action // 11)),
    "reversi": ("othello", lambda state, action: state.action_to_string(action)),
    "breakthrough": ("breakthrough", in_breakthrough),
    "draughts": ("checkers", lambda state, action: "{}{}-{}{}".format(*state.action_to_string(action))),
    "kalah": ("mancala", lambda _, pit: square(pit, 0) if pit < 7 else square(14 - pit, 1)),
    "go": (GO, lambda state, action: state.action_to_string(action).split()[1].lower()),
}


def rules_of(name: str) -> str:
    """A shipped game's name, or the path of a file that was written from the manual."""
    path = f"tests/fixtures/natural/{name}.pl"
    return path if os.path.exists(path) else name


def moves(state: pyspiel.State, name: Namer) -> Iterator[tuple[str, pyspiel.State]]:
    for action in state.legal_actions():
        named = name(state, action)
        yield from [(named, state.child(action))] if named else moves(state.child(action), name)


def bot(game: pyspiel.Game, seed: int, rollouts: int, simulations: int, seconds: float) -> pyspiel.Bot:
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, seed)
    return pyspiel.MCTSBot(
        game, evaluator, UCT_CONSTANT, simulations, 500, True, seed, False, max_wall_clock_time=seconds
    )


def rate(seconds_for: Callable[[int], float]) -> float:
    """Games a second, from a run that takes a second longer than one game does."""
    overhead, games = seconds_for(1), 100
    while (seconds := seconds_for(games) - overhead) < 1:
        games *= 4
    return games / seconds


def speed(name: str) -> str:
    game, rules = pyspiel.load_game(GAMES[name][0]), rules_of(name)

    def theirs(games: int) -> float:
        began = time.process_time()
        # Each of two simulations ends in that many rollouts.
        bot(game, 1, (games + 1) // 2, 2, -1).step(game.new_initial_state())
        return time.process_time() - began

    def ours(games: int) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [PROGRAM, "study", "--player", "random", "--games", str(games), "--game", rules]
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    our_rate, their_rate = rate(ours), rate(theirs)
    return f"{our_rate:,.0f} random games a second, {our_rate / their_rate:.2f} times OpenSpiel's {their_rate:,.0f}"


def match(name: str, games: int, milliseconds: int) -> str:
    game, namer = pyspiel.load_game(GAMES[name][0]), GAMES[name][1]
    command = [PROGRAM, "move", "--game", rules_of(name), "--threads", "1", "--time-ms", str(milliseconds)]
    results: Counter[float] = Counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ours:
        assert ours.stdin and ours.stdout
        for number in range(games):
            state, seat, opponent = (
                game.new_initial_state(),
                number % 2,
                bot(game, number, 1, 10**8, milliseconds / 1e3),
            )
            record: list[str] = []
            while not state.is_terminal():
                if state.current_player() == seat:
                    print(*record, file=ours.stdin, flush=True)
                    record.append(ours.stdout.readline().strip())
                    if record[-1] == "none":
                        break  # A draw by repetition, which OpenSpiel does not know.
                    state = dict(moves(state, namer))[record[-1]]
                else:
                    action = opponent.step(state)
                    record += filter(None, [namer(state, action)])
                    state.apply_action(action)
            results[state.returns()[seat]] += 1
    return f"{results[1]} won, {results[0]} drawn, {results[-1]} lost: {(results[1] + results[0] / 2) / games:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["speed", "match"])
    parser.add_argument("names", nargs="+", choices=GAMES)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--time-ms", type=int, default=100)
    given = parser.parse_args()
    for name in given.names:
        print(f"{name}:", speed(name) if given.what == "speed" else match(name, given.games, given.time_ms), flush=True)


if __name__ == "__main__":
    main()
