/*  Four in a row. With the fact `gravity`, marks fall to the lowest empty cell,
    and a click anywhere in a column plays there.
*/

game_title(en, "Four in a row").
game_title(es, "Cuatro en raya").

game_rules(en, "Marks fall to the lowest empty cell of their column. Four in a row wins: across, down or diagonally.").
game_rules(es, "Las marcas caen a la casilla libre más baja de su columna. Gana quien alinee cuatro: en fila, en columna o en diagonal.").

game_picture([b1, c2, d3, e4, d1, e2], [c1, d2, e1, e3, f1]).

size(7, 6).

gravity.

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- in_a_row(Board, 4, Player).
