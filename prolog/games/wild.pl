/*  Wild tic-tac-toe: a move that chooses its mark, put(Cell, Mark).

    Any line makes win/2 true for both players. The one who has just moved is
    asked first, and so takes the game.
*/

game_title(en, "Wild").
game_title(es, "Comodín").
game_title(vi, "Quân tùy ý").
game_title(en, "Wild tic-tac-toe").

game_rules(en, "On your turn, put either mark. Whoever completes a line of three alike wins.").
game_rules(es, "En tu turno, pon la marca que quieras. Gana quien complete una línea de tres iguales.").
game_rules(vi, "Đến lượt, đặt X hoặc O tùy ý. Ai hoàn thành hàng ba quân giống nhau là thắng.").

game_picture([c3], [a2, b2, c2]).
game_shelf(tic_tac_toe).

game_side(cross,  en, "First").   game_side(cross,  es, "Primero").         game_side(cross,  vi, "Bên trước").
game_side(nought, en, "Second").  game_side(nought, es, "Segundo").         game_side(nought, vi, "Bên sau").

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, _, put(Cell, Mark), Next) :-
    place(Board, Cell, Mark, Next),
    mark(Mark).

%% win(?Board, ?Player) is nondet.
win(Board, _) :-
    line_of_three(Board, Mark, Mark, Mark),
    mark(Mark).

mark(cross).
mark(nought).
