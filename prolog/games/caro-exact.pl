/*  Caro with exactly five. Off the board, Before or After is `edge`, which
    blocks nothing.
*/

game_title(en, "Caro, exactly five").
game_title(es, "Caro de cinco justas").
game_title(vi, "Cờ ca-rô, đúng năm").

game_rules(en, "Exactly five in a row win, unless an opposing mark stands directly at both ends. The edge is no block, and six or more never win.").
game_rules(es, "Ganan exactamente cinco en línea, salvo que haya una marca rival justo en los dos extremos. El borde no bloquea, y seis o más nunca ganan.").
game_rules(vi, "Đúng năm quân liền là thắng, trừ khi bị đối phương chặn sát cả hai đầu. Mép bàn không tính là chặn, và sáu quân trở lên không thắng.").

game_picture([h6, h7, h8, h9, h10, j8], [h5, g8, i9, g7, i7]).
game_shelf(in_a_row).

game_option(columns, 15, 5, 26).
game_option(rows,    15, 5, 26).
game_option(swap2,    0, 0, 1).

%% size(-Columns, -Rows) is det.
size(Columns, Rows) :-
    option_value(columns, Columns),
    option_value(rows, Rows).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :-
    other(Player, Opponent),
    in_a_row(Board, 5, Player, Before, After),
    dif(Before, Player),
    dif(After, Player),
    dif(Before-After, Opponent-Opponent).

%% game_remark(+Board, +State, +Mover, +Move, -Text) is semidet.
game_remark(Board, _, Mover, Cell, too_long) :-
    member(Right-Down, [1-0, 0-1, 1-1, -1-1]), Left is -Right, Up is -Down,
    run(Board, Cell, Right-Down, Mover, Ahead, _),
    run(Board, Cell, Left-Up, Mover, Behind, _),
    append(Ahead, Behind, [_, _, _, _, _|_]),
    \+ win(Board, Mover).
game_remark(Board, _, Mover, Cell, blocked) :-
    other(Mover, Opponent),
    member(Right-Down, [1-0, 0-1, 1-1, -1-1]), Left is -Right, Up is -Down,
    run(Board, Cell, Right-Down, Mover, Ahead, Opponent),
    run(Board, Cell, Left-Up, Mover, Behind, Opponent),
    append(Ahead, Behind, [_, _, _, _]),
    \+ win(Board, Mover).

game_text(too_long, en, "Six or more in a row do not win: it must be exactly five").
game_text(too_long, es, "Seis o más en línea no ganan: deben ser exactamente cinco").
game_text(too_long, vi, "Sáu quân liền trở lên không thắng: phải đúng năm").
game_text(blocked, en, "Five that are blocked at both ends do not win").
game_text(blocked, es, "Cinco bloqueadas por los dos extremos no ganan").
game_text(blocked, vi, "Năm quân bị chặn cả hai đầu thì không thắng").
