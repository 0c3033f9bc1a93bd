/*  Freestyle gomoku. Six in a row contain five, so they win too.
*/

game_title(en, "Gomoku").
game_title(es, "Gomoku").
game_title(vi, "Gomoku").
game_title(en, "Five in a row").

game_rules(en, "Five or more in a row win: across, down or diagonally.").
game_rules(es, "Ganan cinco o más en línea: en fila, en columna o en diagonal.").
game_rules(vi, "Năm quân liền trở lên theo hàng ngang, dọc hoặc chéo là thắng.").

game_picture([f6, g7, h8, i9, j10, h7], [g8, h9, i8, f7, i7]).
game_shelf(in_a_row).

game_option(columns, 15, 5, 26).
game_option(rows,    15, 5, 26).
game_option(swap2,    0, 0, 1).

%% size(-Columns, -Rows) is det.
size(Columns, Rows) :-
    option_value(columns, Columns),
    option_value(rows, Rows).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- in_a_row(Board, 5, Player).
