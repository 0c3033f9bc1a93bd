size(19, 19).

game_again(Board, _, _) :- count(Board, empty, Free), Free mod 2 =:= 1.

win(Board, Player) :- in_a_row(Board, 6, Player).
