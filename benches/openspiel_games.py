"""OpenSpiel's games, with their actions in our notation."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyspiel  # type: ignore[import-not-found]

# The text of an action, after so many others of the same move.
Namer = Callable[[pyspiel.State, int, int], str]
MORRIS_POINTS = re.findall(r"\S+", "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1")
OFFICERS = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
# In the order in which einstein.pl deals them.
CAMPS = re.findall(r"\S+", "a1 e5 b1 d5 c1 c5 a2 e4 b2 d4 a3 e3")


class Twin(NamedTuple):
    game: str
    name: Namer
    # Whether one of our moves is all the actions that a player takes in a row.
    has_steps: bool = False
    # The player who is our X.
    cross: int = 0


def square(column: int, row: int) -> str:
    return "abcdefghijk"[column] + str(row + 1)


def in_ultimate(state: pyspiel.State, action: int, _: int) -> str:
    """OpenSpiel has an action of its own for choosing a small board."""
    words = state.action_to_string(action)
    if words.startswith("Choose"):
        return ""
    (board_row, board_column), (row, column) = divmod(int(words.split()[2].rstrip(":")), 3), divmod(action, 3)
    return square(3 * board_column + column, 8 - 3 * board_row - row)


def in_breakthrough(state: pyspiel.State, action: int, _: int) -> str:
    """Its first player starts at the top."""
    words = state.action_to_string(action)
    return "-".join(words[at] + str(9 - int(words[at + 1])) for at in (0, 2))


def in_draughts(state: pyspiel.State, action: int, step: int) -> str:
    words: str = state.action_to_string(action)
    return ("" if step else words[:2]) + "-" + words[2:]


def in_numbered_draughts(state: pyspiel.State, action: int, step: int) -> str:
    def number(cell: re.Match[str]) -> str:
        return str(4 * (int(cell[2]) - 1) + (ord("h") - ord(cell[1])) // 2 + 1)

    return re.sub(r"([a-h])(\d)", number, in_draughts(state, action, step))


def in_chess(state: pyspiel.State, action: int, _: int) -> str:
    words = pyspiel.chess.action_to_move(action, state.board()).to_lan()
    return from_uci(words, state.current_player() == 1)


def from_uci(words: str, is_white: bool) -> str:
    promotion = f"={OFFICERS[words[4]]}:{'cross' if is_white else 'nought'}" if words[4:] else ""
    return f"{words[:2]}-{words[2:4]}{promotion}"


def in_go(side: int) -> Namer:
    return lambda _, action, __: f"{'abcdefghj'[action % side]}{action // side + 1}" if action < side * side else "pass"


def in_kalah(_: pyspiel.State, pit: int, __: int) -> str:
    return square(pit, 0) if pit < 7 else square(14 - pit, 1)


def in_morris(_: pyspiel.State, action: int, step: int) -> str:
    cells = [action] if action < 24 else divmod(action - 24, 24)
    return "/" * step + "-".join(MORRIS_POINTS[cell] for cell in cells)


def in_amazons(_: pyspiel.State, action: int, step: int) -> str:
    return ["", "-", "/"][step] + square(action % 10, 9 - action // 10)


def in_pig(state: pyspiel.State, action: int, _: int) -> str:
    return f"die:{action + 1}" if state.is_chance_node() else ["roll", "hold"][action]


def cubes(state: pyspiel.State) -> dict[str, str]:
    """The cell of each. Its board is the mirror image of ours."""
    places = enumerate(re.findall(r"\|(..)\|", str(state)))
    return {cube: square(4 - place % 5, 4 - place // 5) for place, cube in places if cube != "__"}


def in_einstein(state: pyspiel.State, action: int, _: int) -> str:
    """Two actions deal all the cubes, for which we have twelve moves."""
    words, after = state.action_to_string(action), cubes(state.child(action))
    if words.startswith("Placing"):
        on = {cell: f"{cell}=cube:{'cross' if cube[0] == 'w' else 'nought'}:{cube[1]}" for cube, cell in after.items()}
        return " ".join(on[cell] for cell in CAMPS) if "white" in words else ""
    cube = words[:2].lower()
    return f"die:{action + 1}" if state.is_chance_node() else f"{cubes(state)[cube]}-{after[cube]}"


# A name with a folder is a file of tests/fixtures.
TWINS = {
    "four-in-a-row": Twin("connect_four", lambda state, action, _: square(action, state.history().count(action))),
    "ultimate": Twin("ultimate_tic_tac_toe", in_ultimate, has_steps=True),
    "hex": Twin("hex(board_size=11)", lambda _, action, __: square(action % 11, action // 11)),
    "reversi": Twin("othello", lambda state, action, _: state.action_to_string(action)),
    "breakthrough": Twin("breakthrough", in_breakthrough),
    "draughts": Twin("checkers", in_numbered_draughts, has_steps=True),
    "chess": Twin("chess", in_chess, cross=1),
    "go": Twin("go(board_size=9,komi=7.5,max_game_length=400)", in_go(9)),
    "kalah": Twin("mancala", in_kalah),
    "nine-mens-morris": Twin("nine_mens_morris", in_morris, has_steps=True),
    "amazons": Twin("amazons(board_size=10)", in_amazons, has_steps=True),
    "pig": Twin("pig", in_pig),
    "einstein": Twin("einstein_wurfelt_nicht", in_einstein, cross=1),
    "natural/draughts": Twin("checkers", in_draughts),
    "natural/kalah": Twin("mancala", in_kalah),
    "natural/go": Twin("go(board_size=7,komi=7.5,max_game_length=300)", in_go(7)),
}


def rules_of(name: str) -> list[str]:
    """The arguments that choose our game. OpenSpiel's hex has no swap."""
    options = ["--option", "swap=0"] if name == "hex" else []
    return ["--game", f"tests/fixtures/{name}.pl" if "/" in name else name, *options]


def moves(
    twin: Twin, state: pyspiel.State, choose: Callable[[pyspiel.State], list[int]], step: int = 0
) -> Iterator[tuple[str, pyspiel.State]]:
    """Each whole move that is made of chosen actions, with the state after it."""
    for action in choose(state):
        text, child = twin.name(state, action, step), state.child(action)
        if twin.has_steps and child.current_player() == state.current_player():
            yield from ((text + rest, end) for rest, end in moves(twin, child, choose, step + 1))
        else:
            yield text, child


def legal_moves(twin: Twin, state: pyspiel.State) -> dict[str, pyspiel.State]:
    """Unlike OpenSpiel's pig, ours has a player roll at least once."""
    found = dict(moves(twin, state, lambda own: own.legal_actions()))
    is_fresh = twin.game == "pig" and "Turn total: 0" in str(state)
    return {text: child for text, child in found.items() if not (is_fresh and text == "hold")}
