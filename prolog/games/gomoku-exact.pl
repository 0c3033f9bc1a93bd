/*  Gomoku with exactly five. dif/2 says "is not" and, unlike \==, still lets
    the rule run backwards.
*/

game_title(en, "Gomoku, exactly five").
game_title(es, "Gomoku de cinco justas").
game_title(vi, "Gomoku, đúng năm").

game_rules(en, "Exactly five in a row win. Six or more do not.").
game_rules(es, "Ganan exactamente cinco en línea. Seis o más no valen.").
game_rules(vi, "Đúng năm quân liền là thắng. Sáu quân trở lên thì không.").

game_picture([f8, g8, h8, i8, j8, h10], [g9, h7, i9, g7, j6]).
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
    in_a_row(Board, 5, Player, Before, After),
    dif(Before, Player),
    dif(After, Player).

%% game_remark(+Board, +State, +Mover, +Move, -Text) is semidet.
game_remark(Board, _, Mover, Cell, too_long) :-
    member(Right-Down, [1-0, 0-1, 1-1, -1-1]), Left is -Right, Up is -Down,
    run(Board, Cell, Right-Down, Mover, Ahead, _),
    run(Board, Cell, Left-Up, Mover, Behind, _),
    append(Ahead, Behind, [_, _, _, _, _|_]),
    \+ win(Board, Mover).

game_text(too_long, en, "Six or more in a row do not win: it must be exactly five").
game_text(too_long, es, "Seis o más en línea no ganan: deben ser exactamente cinco").
game_text(too_long, vi, "Sáu quân liền trở lên không thắng: phải đúng năm").
