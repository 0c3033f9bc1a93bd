size(8, 8).

game_piece(cross, disc, black).
game_piece(nought, disc, white).

game_start(d5, cross).   game_start(e5, nought).
game_start(d4, nought).  game_start(e4, cross).

move(Board, Player, Cell, Next) :- flips(Board, Player, Cell, Flips), set(Board, [Cell|Flips], Player, Next).
move(Board, Player, pass, Board) :- \+ flips(Board, Player, _, _), other(Player, Opponent), once(flips(Board, Opponent, _, _)).

flips(Board, Player, Cell, [Flip|Flips]) :-
    at(Board, Cell, empty), other(Player, Opponent),
    findall(Disc, ( run(Board, Cell, _Way, Opponent, Discs, Player), member(Disc, Discs) ), [Flip|Flips]).

game_score(Board, _, Player, Discs) :- count(Board, Player, Discs).

game_stuck(Board, _, _, Winner) :- other(Winner, Loser), count(Board, Winner, More), count(Board, Loser, Fewer), More > Fewer.

game_refusal(Board, _, _, Cell, no_flips) :- at(Board, Cell, empty).
game_text(no_flips, en, "A disc must flip at least one of the opponent's").
