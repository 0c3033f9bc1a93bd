size(8, 8).

game_start(Cell, cross)  :- member(Row, [7, 8]), cell_at(_, Row, Cell).
game_start(Cell, nought) :- member(Row, [1, 2]), cell_at(_, Row, Cell).

move(Board, Player, slide(From, To), Next) :-
    forward(Player, Down, _),
    at(Board, From, Player),
    member(Right, [-1, 0, 1]), step(From, Right-Down, To),
    at(Board, To, Found),
    (   Right =:= 0 -> Found = empty ; Found \= Player ),
    set(Board, From, empty, Lifted), set(Lifted, To, Player, Next).

forward(cross, -1, top).
forward(nought, 1, bottom).

win(Board, Player) :- forward(Player, _, Goal), on_edge(Goal, Cell), at(Board, Cell, Player).

game_stuck(_, _, Player, Winner) :- other(Player, Winner).
