"""Measures tictaclog beside OpenSpiel, for docs/benchmarks.md. It needs `pip install open_spiel`.

python3 benches/openspiel.py speed hex reversi
python3 benches/openspiel.py match hex --games 40
python3 benches/openspiel.py agree chess --games 10
"""

import argparse
import json
import os
import random
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Callable

import pyspiel  # type: ignore[import-not-found]
from openspiel_games import TWINS, from_uci, legal_moves, moves, rules_of
from specialists import Dialogue, fairy_moves

PROGRAM = os.environ.get("TICTACLOG", "target/release/tictaclog")
UCT_CONSTANT = 1.4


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
    game, rules = pyspiel.load_game(TWINS[name].game), rules_of(name)

    def theirs(games: int) -> float:
        began = time.process_time()
        # Each of two simulations ends in that many rollouts.
        bot(game, 1, (games + 1) // 2, 2, -1).step(game.new_initial_state())
        return time.process_time() - began

    def ours(games: int) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [PROGRAM, "study", "--player", "random", "--games", str(games), *rules]
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    our_rate, their_rate = rate(ours), rate(theirs)
    return f"{our_rate:,.0f} random games a second, {our_rate / their_rate:.2f} times OpenSpiel's {their_rate:,.0f}"


def chosen_by(chooser: random.Random | pyspiel.Bot) -> Callable[[pyspiel.State], list[int]]:
    if isinstance(chooser, random.Random):
        return lambda state: [chooser.choice(state.legal_actions())]
    return lambda state: [chooser.step(state)]


def match(name: str, games: int, milliseconds: int) -> str:
    """OpenSpiel has that time for each action of a move."""
    twin, results = TWINS[name], Counter[float]()
    game = pyspiel.load_game(twin.game)
    ours = Dialogue(PROGRAM, "move", *rules_of(name), "--threads", "1", "--time-ms", str(milliseconds))
    for number in range(games):
        state, seat, chance = game.new_initial_state(), number % 2, random.Random(number)
        opponent, record, score = bot(game, number, 1, 10**8, milliseconds / 1e3), list[str](), None
        while not state.is_terminal():
            legal = legal_moves(twin, state) if state.current_player() == seat or name == "pig" else {}
            if state.is_chance_node():
                played, state = next(moves(twin, state, chosen_by(chance)))
            elif len(legal) == 1 and name == "pig":
                played, state = legal.popitem()
            elif state.current_player() != seat:
                played, state = next(moves(twin, state, chosen_by(opponent)))
            elif (played := ours.ask(" ".join(record))) in legal:
                state = legal[played]
            else:
                # A repetition has ended our game, or is illegal in it. OpenSpiel would go on.
                assert played == "none" or "earlier board" in played, played
                score = 0
                break
            record.append(played)
        results[state.returns()[seat] if score is None else score] += 1
    return f"{results[1]} won, {results[0]} drawn, {results[-1]} lost: {(results[1] + results[0] / 2) / games:.0%}"


def agree(name: str, games: int) -> str:
    """Holds our legal moves and results against theirs along random games. Chess is held against Fairy-Stockfish too."""
    twin, positions, endings = TWINS[name], 0, Counter[str]()
    ours = Dialogue(PROGRAM, "analyse", "--json", *rules_of(name), "--level", "1", "--time-ms", "1")
    fairy = fairy_moves() if name == "chess" else None
    for number in range(games):
        state, record, chance = pyspiel.load_game(twin.game).new_initial_state(), list[str](), random.Random(number)
        while not state.is_terminal():
            legal = legal_moves(twin, state)
            if name != "einstein" or len(record) > 1:
                position = json.loads(ours.ask(" ".join(record)))
                if position["outcome"] == "draw":
                    break
                own = {entry["move"] for entry in position["moves"]}
                # Where superko forbids a move, OpenSpiel allows it as a draw.
                legal = {text: child for text, child in legal.items() if text in own or not is_superko(name, child)}
                assert own == set(legal), (record, own ^ set(legal))
                assert not fairy or own == {from_uci(words, len(record) % 2 == 0) for words in fairy(record)}, record
                positions += 1
            record.append(chance.choice(sorted(legal)))
            state = legal[record[-1]]
        theirs = {1: "x", 0: "draw", -1: "o"}[state.returns()[twin.cross]] if state.is_terminal() else "ongoing"
        outcome = json.loads(ours.ask(" ".join(record)))["outcome"]
        endings["the same end" if outcome == theirs else f"{outcome} here and {theirs} there"] += 1
    return f"the same moves in {positions} positions; " + ", ".join(f"{end}: {count}" for end, count in endings.items())


def is_superko(name: str, state: pyspiel.State) -> bool:
    return name == "go" and state.is_terminal() and state.returns()[0] == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["speed", "match", "agree"])
    parser.add_argument("names", nargs="+", choices=TWINS)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--time-ms", type=int, default=100)
    given = parser.parse_args()
    tasks: dict[str, Callable[[str], str]] = {
        "speed": speed,
        "match": lambda name: match(name, given.games, given.time_ms),
        "agree": lambda name: agree(name, given.games),
    }
    for name in given.names:
        print(f"{name}:", tasks[given.what](name), flush=True)


if __name__ == "__main__":
    main()
