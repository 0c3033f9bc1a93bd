/*  Go, with area scoring and positional superko. The state counts the passes in a row.
*/

game_title(en, "Go").
game_title(es, "Go").
game_title(vi, "Cờ vây").
game_title(en, "Weiqi").
game_title(en, "Baduk").

game_rules(en, "Place a stone on a point, or pass. A group with no free point beside it is captured. You may not leave your own group so, nor bring back an earlier board. Two passes in a row end the game. Your stones and the points that only they surround are your score, and White adds the komi. Every stone on the board counts, so capture dead ones before you pass.").
game_rules(es, "Pon una piedra en un punto, o pasa. Un grupo sin puntos libres a su lado es capturado. No puedes dejar así un grupo propio ni repetir un tablero anterior. Dos pases seguidos terminan la partida. Puntúan tus piedras y los puntos que solo ellas rodean, y las blancas suman el komi. Cuenta toda piedra del tablero, así que captura las muertas antes de pasar.").
game_rules(vi, "Đặt quân lên một giao điểm, hoặc bỏ lượt. Đám quân hết khí sẽ bị bắt. Không được tự làm mình hết khí, và không được lặp lại thế cờ trước. Hai lần bỏ lượt liên tiếp kết thúc ván. Điểm là số quân cộng vùng chỉ do quân mình vây, Trắng cộng thêm komi. Mọi quân trên bàn đều được tính, nên hãy bắt quân chết trước khi bỏ lượt.").

game_picture([c3, d3, c5, d6, e6, e7, f3, e4], [g3, g4, f5, f6, f7, g7, e5, f4]).
game_shelf(classics).

game_side(cross,  en, "Black").  game_side(cross,  es, "Negras").   game_side(cross,  vi, "Đen").
game_side(nought, en, "White").  game_side(nought, es, "Blancas").  game_side(nought, vi, "Trắng").

game_option(side, 9, 2, 19).
game_option(komi, 7.5, -20, 20).

%% size(-Columns, -Rows) is det.
size(Side, Side) :- option_value(side, Side).

game_grid(points).
game_notation(columns("abcdefghjklmnopqrst")).
game_piece(cross,  disc, black).
game_piece(nought, disc, white).

%% game_cell(-Cell, -Look) is nondet.
%
%  The star points.
game_cell(Cell, dot) :-
    size(Side, _), Side >= 9,
    ( Side < 13 -> Near = 3 ; Near = 4 ), Far is Side + 1 - Near, Middle is (Side + 1) // 2,
    (   member(Column, [Near, Far]), member(Row, [Near, Far])
    ;   Side mod 2 =:= 1, Column = Middle, Row = Middle
    ;   Side =:= 19, member(Column-Row, [Near-Middle, Far-Middle, Middle-Near, Middle-Far])
    ),
    cell_at(Column, Row, Cell).

game_state(passes(0)).
game_repetition(2, illegal).

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(Board, _, Player, Cell, Next, passes(0)) :-
    place(Board, Cell, Player, Placed), other(Player, Opponent),
    findall(Stone, ( neighbour(Cell, Near), at(Placed, Near, Opponent), smothered(Placed, Near, Group), member(Stone, Group) ), Captured),
    set(Placed, Captured, empty, Next),
    \+ smothered(Next, Cell, _).
game_move(Board, passes(Before), _, pass, Board, passes(Now)) :- Now is Before + 1.

% The first test spares most stones a look at their whole group.
smothered(Board, Cell, Group) :-
    \+ has_liberty(Board, Cell),
    group(Board, Cell, Group),
    \+ ( member(Stone, Group), has_liberty(Board, Stone) ).

has_liberty(Board, Stone) :- neighbour(Stone, Point), at(Board, Point, empty).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, passes(2), _, Winner) :-
    game_score(Board, _, cross, Black), game_score(Board, _, nought, White),
    ( Black > White -> Winner = cross ; Black < White -> Winner = nought ; Winner = draw ).

%% game_score(+Board, +State, +Player, -Score) is det.
game_score(Board, _, Player, Score) :-
    count(Board, Player, Stones), aggregate_all(count, territory(Board, Player, _), Points),
    ( Player == nought -> option_value(komi, Komi) ; Komi = 0 ),
    Score is Stones + Points + Komi.

territory(Board, Player, Point) :-
    groups(Board, sides, Groups), member(empty-Region, Groups), other(Player, Opponent),
    \+ borders(Board, Region, Opponent), borders(Board, Region, Player),
    member(Point, Region).

borders(Board, Region, Player) :- member(Point, Region), neighbour(Point, Near), at(Board, Near, Player), !.

%% game_highlight(+Board, +State, -Cell, -Colour) is nondet.
game_highlight(Board, passes(2), Point, Colour) :- game_piece(Player, _, Colour), territory(Board, Player, Point).

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(_, passes(1), _, last_pass).

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(Board, State, Player, Cell, suicide) :-
    integer(Cell), at(Board, Cell, empty), \+ game_move(Board, State, Player, Cell, _, _).

game_text(komi, en, "Komi").
game_text(suicide, en, "That stone would have no liberty").
game_text(suicide, es, "Esa piedra no tendría libertades").
game_text(suicide, vi, "Quân đó sẽ không còn khí").
game_text(last_pass, en, "Another pass ends the game. Capture any dead stones first").
game_text(last_pass, es, "Otro pase termina la partida. Captura antes las piedras muertas").
game_text(last_pass, vi, "Bỏ lượt nữa là hết ván. Hãy bắt hết quân chết trước").

game_example("e5 pass pass", cross).
game_example("a2 e5 b1 a1", illegal).
game_example("a2 b2 b1 c1 e5 a1 b1", illegal).
game_example("a2 b2 b1 c1 e5 a1 e6 e4 b1", ongoing).
