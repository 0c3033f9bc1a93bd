/*  Nine men's morris. The state is hands(White, Black), the men yet to be placed.
    A move that closes a mill has a second step, the cell of the man that it takes:
    players write d2/a7 or a1-d1/g7.
*/

game_title(en, "Nine men's morris").
game_title(es, "Juego del molino").
game_title(vi, "Cờ cối xay").
game_title(en, "Mills").
game_title(en, "Merels").

game_rules(en, "Place your nine men in turn, and then slide them along the lines. Three in a line are a mill, and closing one takes an opposing man: one outside a mill, if there is any. With three men left, you may fly to any free point. Whoever has only two, or cannot move, loses. A third repetition is a draw.").
game_rules(es, "Coloca tus nueve fichas por turnos y luego deslízalas por las líneas. Tres en línea forman un molino, y al cerrarlo capturas una ficha rival: una que no esté en un molino, si la hay. Con tres fichas puedes volar a cualquier punto libre. Pierde quien se queda con dos o no puede mover. La triple repetición es tablas.").
game_rules(vi, "Lần lượt đặt chín quân, rồi trượt chúng theo đường kẻ. Ba quân thẳng hàng là một cối xay, tạo được thì bắt một quân đối phương: quân ngoài cối xay, nếu có. Còn ba quân thì được bay tới điểm trống bất kỳ. Ai chỉ còn hai quân hoặc hết nước đi thì thua. Lặp lại ba lần là hòa.").

game_picture([b2, d2, f2, c4, d5], [a1, d1, f4, d6, e5]).
game_shelf(classics).

game_side(cross,  en, "White").  game_side(cross,  es, "Blancas").  game_side(cross,  vi, "Trắng").
game_side(nought, en, "Black").  game_side(nought, es, "Negras").   game_side(nought, vi, "Đen").

size(7, 7).
game_grid(points).
game_piece(cross,  disc, white).
game_piece(nought, disc, black).

game_line(a7, d7).  game_line(d7, g7).  game_line(a7, a4).  game_line(a4, a1).
game_line(b6, d6).  game_line(d6, f6).  game_line(b6, b4).  game_line(b4, b2).
game_line(c5, d5).  game_line(d5, e5).  game_line(c5, c4).  game_line(c4, c3).
game_line(a4, b4).  game_line(b4, c4).  game_line(d7, d6).  game_line(d6, d5).
game_line(e4, f4).  game_line(f4, g4).  game_line(d3, d2).  game_line(d2, d1).
game_line(c3, d3).  game_line(d3, e3).  game_line(e5, e4).  game_line(e4, e3).
game_line(b2, d2).  game_line(d2, f2).  game_line(f6, f4).  game_line(f4, f2).
game_line(a1, d1).  game_line(d1, g1).  game_line(g7, g4).  game_line(g4, g1).

point(Cell) :- cell_at(_, _, Cell), once(neighbour(Cell, _)).

% The middle of a mill has a neighbour on each side, at the same distance.
mill(Cell, A, B) :- middle(Cell, A, B).
mill(Cell, Middle, B) :- neighbour(Cell, Middle), ( middle(Middle, Cell, B) ; middle(Middle, B, Cell) ).

middle(Cell, A, B) :- neighbour(Cell, A), A < Cell, B is 2 * Cell - A, neighbour(Cell, Other), Other =:= B.

in_mill(Board, Cell, Player) :- mill(Cell, A, B), at(Board, A, Player), at(Board, B, Player).

game_state(hands(9, 9)).

held(cross,  hands(White, _), White).
held(nought, hands(_, Black), Black).

placed(cross,  hands(White0, Black), hands(White, Black)) :- White is White0 - 1.
placed(nought, hands(White, Black0), hands(White, Black)) :- Black is Black0 - 1.

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(Board, Hands0, Player, [Cell|Taking], Next, Hands) :-
    held(Player, Hands0, Men), Men > 0, placed(Player, Hands0, Hands),
    point(Cell), at(Board, Cell, empty), set(Board, Cell, Player, Moved),
    taking(Moved, Cell, Player, Taking, Next).
game_move(Board, Hands, Player, [slide(From, To)|Taking], Next, Hands) :-
    held(Player, Hands, 0), count(Board, Player, Men),
    point(From), at(Board, From, Player),
    ( Men =:= 3 -> point(To) ; neighbour(From, To) ), at(Board, To, empty),
    set(Board, From, empty, Lifted), set(Lifted, To, Player, Moved),
    taking(Moved, To, Player, Taking, Next).

taking(Board, Cell, Player, Steps, Next) :-
    other(Player, Opponent),
    (   in_mill(Board, Cell, Player), memberchk(Opponent, Board)
    ->  point(Taken), at(Board, Taken, Opponent),
        \+ ( in_mill(Board, Taken, Opponent), has_loose_man(Board, Opponent) ),
        Steps = [Taken], set(Board, Taken, empty, Next)
    ;   Steps = [], Next = Board
    ).

has_loose_man(Board, Player) :- point(Cell), at(Board, Cell, Player), \+ in_mill(Board, Cell, Player).

%% game_score(+Board, +State, +Player, -Score) is det.
game_score(Board, Hands, Player, Men) :- held(Player, Hands, Held), count(Board, Player, Placed), Men is Held + Placed.

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, Hands, Mover, Mover) :- other(Mover, Opponent), game_score(Board, Hands, Opponent, Men), Men < 3.

%% game_stuck(+Board, +State, +Player, -Winner) is det.
game_stuck(_, _, Player, Winner) :- other(Player, Winner).

%% game_hand(+Board, +State, +Player, -Piece, -Count) is det.
game_hand(_, Hands, Player, Player, Men) :- held(Player, Hands, Men).

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(Board, Hands, Player, fly) :- held(Player, Hands, 0), count(Board, Player, 3).

game_text(fly, en, "With three men, you may fly to any free point").
game_text(fly, es, "Con tres fichas puedes volar a cualquier punto libre").
game_text(fly, vi, "Còn ba quân, bạn được bay tới điểm trống bất kỳ").

game_example("a1 a7 d1 d7 g1/a7", ongoing).
game_example("a1 a7 d1 d7 g1", illegal).
game_example("a1 b6 d1 d6 b2 f6/b2 d2 c3 g1/b6", illegal).
