/*  Numerical tic-tac-toe, by Ronald Graham: pieces of the game's own. A move is
    put(Cell, Number), which players write as b2=5.
*/

game_title(en, "Numerical").
game_title(es, "Numérico").
game_title(vi, "Cờ số").
game_title(en, "Numerical tic-tac-toe").

game_rules(en, "One player has the odd numbers from 1 to 9 and the other the even ones. Each is used once. Whoever completes a line that sums to 15 wins.").
game_rules(es, "Un jugador tiene los impares del 1 al 9 y el otro los pares. Cada número se usa una vez. Gana quien complete una línea que sume 15.").
game_rules(vi, "Một bên giữ các số lẻ từ 1 đến 9, bên kia giữ các số chẵn. Mỗi số dùng một lần. Ai hoàn thành một hàng có tổng 15 là thắng.").

game_picture([b2=5, a1=3, c3=7], [a3=2, c2=8]).
game_shelf(tic_tac_toe).

game_side(cross,  en, "Odd").  game_side(cross,  es, "Impares").            game_side(cross,  vi, "Lẻ").
game_side(nought, en, "Even").  game_side(nought, es, "Pares").             game_side(nought, vi, "Chẵn").

%% game_piece(-Piece, -Shape, -Colour) is nondet.
game_piece(Number, text(Number), Player) :- number_of(Player, Number).

number_of(cross, Number)  :- member(Number, [1, 3, 5, 7, 9]).
number_of(nought, Number) :- member(Number, [2, 4, 6, 8]).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, put(Cell, Number), Next) :-
    number_of(Player, Number), \+ member(Number, Board),
    place(Board, Cell, Number, Next).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, _, Mover, Mover) :-
    line_of_three(Board, A, B, C),
    maplist(integer, [A, B, C]),
    A + B + C =:= 15.

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(Board, _, _, put(_, Number), used) :- integer(Number), member(Number, Board).
game_refusal(_, _, Player, put(_, Number), theirs) :- other(Player, Opponent), number_of(Opponent, Number).

game_text(used, en, "That number has been used").
game_text(used, es, "Ese número ya se ha usado").
game_text(used, vi, "Số đó đã được dùng").
game_text(theirs, en, "That number is your opponent's").
game_text(theirs, es, "Ese número es de tu rival").
game_text(theirs, vi, "Số đó là của đối phương").
