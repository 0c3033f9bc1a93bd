"""How far the CPU's pig is from optimal play, for docs/benchmarks.md: `python3 benches/pig.py 40`.

It plays an optimal opponent. Adding up the chance of winning that each of its choices gives away tells its score
with far less noise than counting wins would.
"""

import os
import random
import statistics
import sys

from specialists import Dialogue

PROGRAM = os.environ.get("TICTACLOG", "target/release/tictaclog")
GOAL = 100
# By the mover's points and the opponent's, and then by the stake: the mover's chance of winning.
Chances = dict[tuple[int, int], list[float]]


def choices(chances: Chances, own: int, other: int, stake: int) -> dict[str, float]:
    turn = chances[own, other]
    roll = (1 - chances[other, own][0] + sum(turn[stake + 2 : stake + 7])) / 6
    return {"roll": roll, "hold": 1 - chances[other, own + stake][0]} if stake else {"roll": roll}


def value_iteration() -> Chances:
    """Points never fall, so the two turns at one score depend only on each other and on higher scores."""
    chances: Chances = {}
    for high in reversed(range(GOAL)):
        for low in reversed(range(high + 1)):
            pair, change = {(high, low), (low, high)}, 1.0
            chances.update({(own, other): [0.5] * (GOAL - own) + [1.0] * 6 for own, other in pair})
            while change > 1e-7:
                before = chances[high, low][0]
                for own, other in pair:
                    for stake in reversed(range(GOAL - own)):
                        chances[own, other][stake] = max(choices(chances, own, other, stake).values())
                change = abs(chances[high, low][0] - before)
    return chances


def regret(chances: Chances, ours: Dialogue, seat: int, dice: random.Random) -> float:
    points, mover, stake, record, lost = [0, 0], 0, 0, list[str](), 0.0
    while points[mover] + stake < GOAL:
        worth = choices(chances, points[mover], points[1 - mover], stake)
        best = max(worth, key=worth.__getitem__)
        record.append(ours.ask(" ".join(record)) if mover == seat and stake else best)
        lost += worth[best] - worth[record[-1]]
        if record[-1] == "hold":
            points[mover], mover, stake = points[mover] + stake, 1 - mover, 0
        else:
            pips = dice.randint(1, 6)
            record.append(f"die:{pips}")
            mover, stake = (1 - mover, 0) if pips == 1 else (mover, stake + pips)
    return lost


def main() -> None:
    games, chances = int(sys.argv[1]), value_iteration()
    ours = Dialogue(PROGRAM, "move", "--game", "pig", "--threads", "1", "--time-ms", "100")
    regrets = [regret(chances, ours, number % 2, random.Random(number)) for number in range(games)]
    margin = 1.96 * statistics.stdev(regrets) / games**0.5
    print(f"under optimal play, the first player wins {chances[0, 0][0]:.2%}")
    print(f"the CPU scores {0.5 - statistics.mean(regrets):.2%}, give or take {margin:.2%}")


if __name__ == "__main__":
    main()
