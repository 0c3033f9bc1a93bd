game_piece(Number, text(Number), Player) :- number_of(Player, Number).

number_of(cross, Number)  :- member(Number, [1, 3, 5, 7, 9]).
number_of(nought, Number) :- member(Number, [2, 4, 6, 8]).

move(Board, Player, put(Cell, Number), Next) :-
    number_of(Player, Number), \+ member(Number, Board),
    place(Board, Cell, Number, Next).

game_result(Board, _, Mover, Mover) :- line_of_three(Board, A, B, C), maplist(integer, [A, B, C]), A + B + C =:= 15.
