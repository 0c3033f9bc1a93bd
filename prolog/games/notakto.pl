/*  Notakto: both players place crosses, so the board cannot tell who has won.
    game_result/4 is also told who moved.
*/

game_title(en, "Notakto").
game_title(es, "Notakto").
game_title(vi, "Notakto").

game_rules(en, "Both players place X. Whoever completes a line of three loses.").
game_rules(es, "Los dos jugadores ponen X. Pierde quien complete una línea de tres.").
game_rules(vi, "Cả hai bên đều đặt X. Ai tạo thành hàng ba là thua.").

game_picture([a3, b2, c2, b1], []).
game_shelf(tic_tac_toe).

game_side(cross,  en, "First").  game_side(cross,  es, "Primero").          game_side(cross,  vi, "Bên trước").
game_side(nought, en, "Second").  game_side(nought, es, "Segundo").         game_side(nought, vi, "Bên sau").

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, _, Cell, Next) :- place(Board, Cell, cross, Next).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, _, Mover, Winner) :-
    line_of_three(Board, cross, cross, cross),
    other(Mover, Winner).
