/*  Hex, by Piet Hein and John Nash: a board of hexagons, goal edges, and a move
    with a name. A full board always has a winner.
*/

game_title(en, "Hex").
game_title(es, "Hex").
game_title(vi, "Hex").

game_rules(en, "Join your two edges with a chain of your marks: X the top and the bottom, O the left and the right. With the swap rule, on a square board, O may answer the first move by taking it over, mirrored.").
game_rules(es, "Une tus dos bordes con una cadena de marcas: X el de arriba y el de abajo, O el izquierdo y el derecho. Con la regla del cambio, en un tablero cuadrado, O puede responder a la primera jugada quedándosela, reflejada.").
game_rules(vi, "Nối hai cạnh của bạn bằng một chuỗi quân: X nối trên với dưới, O nối trái với phải. Với luật đổi bên, trên bàn vuông, O có thể chiếm nước đầu tiên, lật đối xứng.").

game_picture([f1, f2, f3, e4, e5, f5, f6, f7, e8, e9, e10, e11], [d5, d6, e6, g4, g5, h5, g7, f8, d9, c7, e3]).
game_shelf(classics).

game_grid(hexagons).
game_notation(origin(top)).
game_edge(top, cross).    game_edge(bottom, cross).
game_edge(left, nought).  game_edge(right, nought).

%% game_option(?Name, -Default, -Least, -Most) is nondet.
game_option(columns, 11, 2, 19).
game_option(rows,    11, 2, 19).
game_option(swap,     1, 0, 1) :- size(Side, Side).

%% size(-Columns, -Rows) is det.
size(Columns, Rows) :-
    option_value(columns, Columns),
    option_value(rows, Rows).

%% win(?Board, ?Player) is nondet.
win(Board, cross)  :- connected(Board, cross, bottom, top).
win(Board, nought) :- connected(Board, nought, left, right).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, Cell, Next) :- place(Board, Cell, Player, Next).
move(Board, nought, swap, Next) :-
    option_value(swap, 1), count(Board, nought, 0), count(Board, cross, 1),
    at(Board, Cell, cross), mirrored(Cell, Mirror),
    set(Board, Cell, empty, Lifted), set(Lifted, Mirror, nought, Next).

% Letter and number change places: c1 becomes a3.
mirrored(Cell, Mirror) :-
    board_size(Side, Side), cell_at(Column, Row, Cell),
    Across is Side + 1 - Row, Down is Side + 1 - Column,
    cell_at(Across, Down, Mirror).

game_text(swap, en, "Swap").
game_text(swap, es, "Cambiar").
game_text(swap, vi, "Đổi bên").
