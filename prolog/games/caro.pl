/*  Caro. Off the board, Before or After is `edge`, which blocks nothing. In a
    row of six, one end of each five is the player's own mark, so six always win.
*/

game_title(en, "Caro").
game_title(es, "Caro").
game_title(vi, "Cờ ca-rô").

game_rules(en, "Five in a row win, unless an opposing mark stands directly at both ends. The edge is no block, and six or more always win.").
game_rules(es, "Ganan cinco en línea, salvo que haya una marca rival justo en los dos extremos. El borde no bloquea, y seis o más ganan siempre.").
game_rules(vi, "Năm quân liền là thắng, trừ khi bị đối phương chặn sát cả hai đầu. Mép bàn không tính là chặn, và sáu quân trở lên luôn thắng.").

game_picture([j6, i7, h8, g9, f10, i9], [k5, h7, i8, g8, h9]).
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
    dif(Before-After, Opponent-Opponent).

%% game_remark(+Board, +State, +Mover, +Move, -Text) is semidet.
game_remark(Board, _, Mover, Cell, blocked) :-
    other(Mover, Opponent),
    member(Right-Down, [1-0, 0-1, 1-1, -1-1]), Left is -Right, Up is -Down,
    run(Board, Cell, Right-Down, Mover, Ahead, Opponent),
    run(Board, Cell, Left-Up, Mover, Behind, Opponent),
    append(Ahead, Behind, [_, _, _, _]),
    \+ win(Board, Mover).

game_text(blocked, en, "Five that are blocked at both ends do not win").
game_text(blocked, es, "Cinco bloqueadas por los dos extremos no ganan").
game_text(blocked, vi, "Năm quân bị chặn cả hai đầu thì không thắng").
