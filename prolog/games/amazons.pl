/*  Amazons, by Walter Zamkauskas. A move has two steps, the amazon's and the
    arrow's: [slide(From, To), Cell], which players write as d1-d7/g7.
*/

game_title(en, "Amazons").
game_title(es, "Juego de las amazonas").
game_title(vi, "Cờ Amazon").

game_rules(en, "Move an amazon like a chess queen, and from there shoot an arrow in the same way. The arrow blocks its square for good. Nothing is captured, and nothing can be jumped. Whoever cannot move loses.").
game_rules(es, "Mueve una amazona como una dama de ajedrez y dispara desde allí una flecha del mismo modo. La flecha bloquea su casilla para siempre. No se captura ni se salta. Pierde quien no puede mover.").
game_rules(vi, "Đi một nữ chiến binh như quân hậu, rồi từ đó bắn một mũi tên theo cùng cách. Mũi tên chặn ô đó mãi mãi. Không ăn quân và không nhảy qua quân. Ai hết nước đi thì thua.").

game_picture([a4, d6, g1, j4, g6=arrow, c3=arrow, e8=arrow], [a7, d10, h4, j7]).
game_shelf(classics).

game_side(cross,  en, "White").  game_side(cross,  es, "Blancas").  game_side(cross,  vi, "Trắng").
game_side(nought, en, "Black").  game_side(nought, es, "Negras").   game_side(nought, vi, "Đen").

size(10, 10).
game_grid(chequered).
game_piece(cross,  queen, white).
game_piece(nought, queen, black).
game_piece(arrow,  diamond, red).

game_start(a4, cross).   game_start(d1, cross).    game_start(g1, cross).    game_start(j4, cross).
game_start(a7, nought).  game_start(d10, nought).  game_start(g10, nought).  game_start(j7, nought).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, [slide(From, To), Cell], Next) :-
    at(Board, From, Player), set(Board, From, empty, Lifted),
    reach(Lifted, From, To), set(Lifted, To, Player, Moved),
    reach(Moved, To, Cell), set(Moved, Cell, arrow, Next).

reach(Board, From, To) :- run(Board, From, _Way, empty, Cells, _), member(To, Cells).

%% game_stuck(+Board, +State, +Player, -Winner) is det.
game_stuck(_, _, Player, Winner) :- other(Player, Winner).

%% evaluate(+Board, +Player, -Score) is det.
evaluate(Board, Player, Score) :-
    other(Player, Opponent), room(Board, Player, Own), room(Board, Opponent, Others), Score is 10 * (Own - Others).

room(Board, Player, Cells) :- aggregate_all(count, ( at(Board, From, Player), reach(Board, From, _) ), Cells).

game_text(arrow, en, "Arrow").  game_text(arrow, es, "Flecha").  game_text(arrow, vi, "Mũi tên").

game_example("d1-d7/g7", ongoing).
game_example("d1-d7", illegal).
