/*  Four in a row. With the fact `gravity`, marks fall to the lowest empty cell,
    and a click anywhere in a column plays there.
*/

game_title(en, "Four in a row").
game_title(es, "Cuatro en raya").
game_title(vi, "Cờ thả").
game_title(en, "Connect Four").
game_title(en, "Connect 4").

game_rules(en, "Marks fall to the lowest empty cell of their column. Four in a row wins, or the length that you choose: across, down or diagonally.").
game_rules(es, "Las marcas caen a la casilla libre más baja de su columna. Gana quien alinee cuatro, o las que elijas: en fila, en columna o en diagonal.").
game_rules(vi, "Quân rơi xuống ô trống thấp nhất của cột. Bốn quân liền, hoặc số bạn chọn, theo hàng ngang, dọc hoặc chéo là thắng.").

game_picture([b1, c2, d3, e4, d1, e2], [c1, d2, e1, e3, f1]).
game_shelf(in_a_row).

%% game_option(?Name, -Default, -Least, -Most) is nondet.
game_option(columns,  7, 1, 26).
game_option(rows,     6, 1, 26).
game_option(in_a_row, 4, 1, Longest) :-
    size(Columns, Rows),
    Longest is max(Columns, Rows).

%% size(-Columns, -Rows) is det.
size(Columns, Rows) :-
    option_value(columns, Columns),
    option_value(rows, Rows).

gravity.

%% win(?Board, ?Player) is nondet.
win(Board, Player) :-
    option_value(in_a_row, Length),
    in_a_row(Board, Length, Player).
