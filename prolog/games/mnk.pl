/*  The m,n,k-game: options that the player sets on the home screen, or with
    --size and --in-a-row. Each has a default, a least and a greatest value.
*/

game_title(en, "Any size").
game_title(es, "A medida").
game_title(vi, "Cỡ tùy chọn").

game_rules(en, "Choose the columns, the rows and the length of a line. The first to make a line that long wins.").
game_rules(es, "Elige las columnas, las filas y la longitud de la línea. Gana quien primero forme una línea así de larga.").
game_rules(vi, "Chọn số cột, số hàng và độ dài của hàng thắng. Ai tạo được hàng dài như thế trước là thắng.").

game_picture([a1, b2, c3, d4], [b3, c2, a4]).
game_shelf(in_a_row).

%% game_option(?Name, -Default, -Least, -Most) is nondet.
game_option(columns,  4, 1, 26).
game_option(rows,     4, 1, 26).
game_option(in_a_row, 4, 1, Longest) :-
    size(Columns, Rows),
    Longest is max(Columns, Rows).

%% size(-Columns, -Rows) is det.
size(Columns, Rows) :-
    option_value(columns, Columns),
    option_value(rows, Rows).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :-
    option_value(in_a_row, Length),
    in_a_row(Board, Length, Player).
