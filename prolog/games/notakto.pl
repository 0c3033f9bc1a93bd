move(Board, _, Cell, Next) :- place(Board, Cell, cross, Next).

game_result(Board, _, Mover, Winner) :- line_of_three(Board, cross, cross, cross), other(Mover, Winner).
