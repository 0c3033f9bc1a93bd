"""Engines that were written for one game. Each gives its move after a list of moves, all in our notation."""

import subprocess
from collections.abc import Callable

Player = Callable[[list[str]], str]


class Dialogue:
    """A program that is asked a line at a time."""

    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, question: str, opening: str = "") -> str:
        """The rest of the first line that has this opening."""
        assert self.process.stdin and self.process.stdout
        print(question, file=self.process.stdin, flush=True)
        return str(next(line for line in self.process.stdout if line.startswith(opening))[len(opening) :].strip())


def grhino(level: str) -> Player:
    """Reversi, without an opening book: `apt install grhino`."""
    engine = Dialogue("/usr/games/gtp-rhino", "-l", level, "-b", "0")

    def choose(moves: list[str]) -> str:
        turns = [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves) if move != "pass"]
        return [engine.ask(line, "=") for line in ("clear_board", *turns, f"genmove {'bw'[len(moves) % 2]}")][
            -1
        ].lower()

    return choose


def fairy(milliseconds: str) -> Player:
    """Breakthrough: `apt install fairy-stockfish`."""
    engine = Dialogue("/usr/games/fairy-stockfish")
    engine.ask("uci\nsetoption name UCI_Variant value breakthrough\nisready", "readyok")

    def choose(moves: list[str]) -> str:
        line = " ".join(moves).replace("-", "")
        best = engine.ask(f"position startpos moves {line}\ngo movetime {milliseconds}", "bestmove")
        return f"{best[:2]}-{best[2:4]}"

    return choose


def fairy_moves() -> Callable[[list[str]], list[str]]:
    """The legal moves of chess, as Fairy-Stockfish writes them."""
    engine = Dialogue("/usr/games/fairy-stockfish")

    def listed(moves: list[str]) -> list[str]:
        line = " ".join(move[:2] + move[3:5] + move[6:7].replace("k", "n") for move in moves)
        found = [engine.ask(f"position startpos moves {line}\ngo perft 1")]
        while not found[-1].startswith("Nodes"):
            found.append(engine.ask(""))
        return [line.split(":")[0] for line in found if line.endswith(": 1") and not line.startswith("Nodes")]

    return listed


def gnugo(level: str) -> Player:
    """Go on 9x9, by our rules: `apt install gnugo`."""
    rules = "--boardsize 9 --komi 7.5 --chinese-rules --positional-superko --capture-all-dead --never-resign"
    engine = Dialogue("/usr/games/gnugo", "--mode", "gtp", "--level", level, *rules.split())

    def choose(moves: list[str]) -> str:
        turns = [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves)]
        answers = [engine.ask(line, "=") for line in ("clear_board", *turns, f"genmove {'bw'[len(moves) % 2]}")]
        return answers[-1].lower()

    return choose


def perfect(_: str) -> Player:
    """Four in a row, which is solved: `pip install bitbully`."""
    import bitbully  # type: ignore[import-not-found]

    solver, letters = bitbully.BitBully(), "abcdefg"

    def choose(moves: list[str]) -> str:
        letter = letters[solver.best_move(bitbully.Board([letters.index(move[0]) for move in moves]))]
        return f"{letter}{1 + sum(move[0] == letter for move in moves)}"

    return choose


SPECIALISTS = {"grhino": grhino, "fairy": fairy, "gnugo": gnugo, "perfect": perfect}
