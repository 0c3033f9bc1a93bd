/*  Order and Chaos, by Stephen Sniderman: two sides with different aims. A five
    wins for Order whoever completes it, and Chaos wins when no move is left.
*/

game_title(en, "Order and Chaos").
game_title(es, "Orden y Caos").
game_title(vi, "Trật tự và Hỗn loạn").

game_rules(en, "On your turn, put either mark. Order wins when exactly five alike stand in a row. Chaos wins when the board fills without that.").
game_rules(es, "En tu turno, pon la marca que quieras. Orden gana si hay exactamente cinco iguales en línea. Caos gana si el tablero se llena sin ellas.").
game_rules(vi, "Đến lượt, đặt X hoặc O tùy ý. Trật tự thắng khi có đúng năm quân giống nhau liền hàng. Hỗn loạn thắng khi bàn đầy mà không có hàng đó.").

game_picture([c4, d3, b3, e5], [a2, b2, c2, d2, e2, d4]).
game_shelf(in_a_row).

game_side(cross,  en, "Order").  game_side(cross,  es, "Orden").            game_side(cross,  vi, "Trật tự").
game_side(nought, en, "Chaos").  game_side(nought, es, "Caos").             game_side(nought, vi, "Hỗn loạn").

size(6, 6).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, _, put(Cell, Mark), Next) :-
    place(Board, Cell, Mark, Next),
    mark(Mark).

mark(cross).
mark(nought).

%% win(?Board, ?Player) is nondet.
win(Board, cross) :-
    mark(Mark),
    in_a_row(Board, 5, Mark, Before, After),
    dif(Before, Mark),
    dif(After, Mark).

%% game_stuck(+Board, +State, +Player, -Winner) is semidet.
game_stuck(_, _, _, nought).

%% game_remark(+Board, +State, +Mover, +Move, -Text) is semidet.
game_remark(Board, _, _, put(Cell, Mark), too_long) :-
    member(Right-Down, [1-0, 0-1, 1-1, -1-1]), Left is -Right, Up is -Down,
    run(Board, Cell, Right-Down, Mark, Ahead, _),
    run(Board, Cell, Left-Up, Mark, Behind, _),
    append(Ahead, Behind, [_, _, _, _, _|_]),
    \+ win(Board, cross).

game_text(too_long, en, "Six or more in a row do not win: it must be exactly five").
game_text(too_long, es, "Seis o más en línea no ganan: deben ser exactamente cinco").
game_text(too_long, vi, "Sáu quân liền trở lên không thắng: phải đúng năm").
