"""Plays this build against another, or against an engine of specialists.py, for docs/benchmarks.md.

python3 benches/versus.py hex ./old/tictaclog --option swap=0
python3 benches/versus.py reversi grhino:3 --opening 6
"""

import argparse
import json
import os
import random
from collections import Counter

from specialists import SPECIALISTS, Dialogue, Player

PROGRAM = os.environ.get("TICTACLOG", "target/release/tictaclog")


def tictaclog(program: str, *arguments: str) -> Player:
    dialogue = Dialogue(program, *arguments, "--threads", "1")
    return lambda moves: dialogue.ask(" ".join(moves))


def play(referee: Player, players: dict[str, Player], opening: int, seed: int) -> str:
    """The winner's mark, or `draw`."""
    moves: list[str] = []
    chance = random.Random(seed)
    while (position := json.loads(referee(moves)))["outcome"] == "ongoing":
        legal = sorted(entry["move"] for entry in position["moves"])
        is_chosen = len(moves) >= opening and len(legal) > 1
        moves.append(players[position["turn"]](moves) if is_chosen else chance.choice(legal))
    return str(position["outcome"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("opponent", help="an executable, grhino:LEVEL, fairy:MILLISECONDS, gnugo:LEVEL or perfect")
    parser.add_argument("--pairs", type=int, default=20, help="openings, each of which is played from both seats")
    parser.add_argument("--opening", type=int, default=4, help="random moves at the start")
    parser.add_argument("--time-ms", default="100")
    parser.add_argument("--option", action="append", default=[], help="one of the game's, as in swap=0")
    given = parser.parse_args()
    rules = ["--game", given.game, *(f"--option={option}" for option in given.option)]
    moving = ["move", *rules, "--time-ms", given.time_ms]
    referee = tictaclog(PROGRAM, "analyse", "--json", *rules, "--level", "1", "--time-ms", "1")
    name, _, setting = given.opponent.partition(":")
    ours = tictaclog(PROGRAM, *moving)
    theirs = SPECIALISTS[name](setting) if name in SPECIALISTS else tictaclog(given.opponent, *moving)
    results: Counter[str] = Counter()
    for seed in range(given.pairs):
        for own, other in ("xo", "ox"):
            winner = play(referee, {own: ours, other: theirs}, given.opening, seed)
            results[{own: "won", other: "lost"}.get(winner, "drawn")] += 1
    score = (results["won"] + results["drawn"] / 2) / (2 * given.pairs)
    print(f"{given.game}: {results['won']} won, {results['drawn']} drawn, {results['lost']} lost: {score:.0%}")


if __name__ == "__main__":
    main()
