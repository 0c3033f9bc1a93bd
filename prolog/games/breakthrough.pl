/*  Breakthrough, by Dan Troyka: pieces that start on the board, move and capture.
    A move is slide(From, To), which players write as a2-a3.
*/

game_title(en, "Breakthrough").
game_title(es, "Breakthrough").
game_title(vi, "Đột phá").

game_rules(en, "Move a piece one cell forward, straight or diagonally. It captures diagonally only. Reach the far row, or take every opposing piece, to win.").
game_rules(es, "Avanza una pieza una casilla, de frente o en diagonal. Solo se captura en diagonal. Gana quien llegue a la última fila o capture todas las piezas rivales.").
game_rules(vi, "Đi một quân tiến một ô, thẳng hoặc chéo. Chỉ ăn quân theo đường chéo. Đến hàng cuối, hoặc ăn hết quân đối phương, là thắng.").

game_picture([a1, b1, c1, f1, g1, h1, a2, b2, d2, g2, c3, e4, f3], [a8, b8, c8, f8, g8, h8, b7, e7, g7, h7, c6, d5, f6]).
game_shelf(classics).

size(8, 8).

game_edge(top, cross).
game_edge(bottom, nought).

%% game_start(-Cell, -Piece) is nondet.
%
%  Rows count from the top here.
game_start(Cell, cross)  :- member(Row, [7, 8]), cell_at(_, Row, Cell).
game_start(Cell, nought) :- member(Row, [1, 2]), cell_at(_, Row, Cell).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, slide(From, To), Next) :-
    forward(Player, Down, _),
    at(Board, From, Player),
    member(Right, [-1, 0, 1]), step(From, Right-Down, To),
    at(Board, To, Found),
    (   Right =:= 0 -> Found = empty ; Found \= Player ),
    set(Board, From, empty, Lifted), set(Lifted, To, Player, Next).

forward(cross, -1, top).
forward(nought, 1, bottom).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- forward(Player, _, Goal), on_edge(Goal, Cell), at(Board, Cell, Player).

%% game_stuck(+Board, +State, +Player, -Winner) is semidet.
game_stuck(_, _, Player, Winner) :- other(Player, Winner).

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(Board, _, Player, slide(From, To), Text) :-
    at(Board, From, Player), forward(Player, Down, _),
    (   member(Right, [-1, 0, 1]), step(From, Right-Down, To)
    ->  other(Player, Opponent), at(Board, To, Opponent), Text = blocked
    ;   Text = one_step
    ).

game_text(blocked, en, "A piece captures only diagonally").
game_text(blocked, es, "Solo se captura en diagonal").
game_text(blocked, vi, "Quân chỉ ăn theo đường chéo").
game_text(one_step, en, "A piece moves one cell forward, straight or diagonally").
game_text(one_step, es, "Una pieza avanza una casilla, de frente o en diagonal").
game_text(one_step, vi, "Quân tiến một ô, thẳng hoặc chéo").
