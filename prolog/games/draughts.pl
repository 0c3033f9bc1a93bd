/*  English draughts. A jump that goes on is one move of several steps,
    [slide(From, Via), slide(Via, To)], which players write as 11x18x25.
    The state counts the plies since the last capture or move of a man.
*/

game_title(en, "Draughts").
game_title(es, "Damas inglesas").
game_title(vi, "Cờ đam").
game_title(en, "Checkers").

game_rules(en, "Move diagonally forward, and jump over an opposing piece to take it. If you can jump you must, and go on while you can. A man that reaches the far row becomes a king, which also moves back. Whoever cannot move loses. A third repetition is a draw, and so are 40 moves each with only kings and no capture.").
game_rules(es, "Avanza en diagonal y salta sobre una pieza rival para capturarla. Si puedes saltar, debes hacerlo y seguir mientras puedas. El peón que llega a la última fila se corona dama y puede retroceder. Pierde quien no puede mover. Son tablas la triple repetición y 40 jugadas por bando solo con damas y sin capturas.").
game_rules(vi, "Đi chéo về phía trước, nhảy qua quân đối phương để ăn. Ăn được thì phải ăn, và ăn tiếp khi còn có thể. Quân tới hàng cuối thành vua và được đi lùi. Ai hết nước đi thì thua. Hòa khi lặp lại ba lần, hoặc sau 40 nước mỗi bên chỉ đi vua mà không ăn quân.").

game_picture([a1, c1, g1, b2, d2, h2, c3, e3, f4], [b8, f8, h8, a7, e7, g7, d6, h6, c5]).
game_shelf(classics).

game_side(cross,  en, "Black").  game_side(cross,  es, "Negras").   game_side(cross,  vi, "Đen").
game_side(nought, en, "White").  game_side(nought, es, "Blancas").  game_side(nought, vi, "Trắng").

size(8, 8).
game_grid(chequered).

game_piece(cross,  disc, black).  game_piece(king(cross),  crown, black).
game_piece(nought, disc, white).  game_piece(king(nought), crown, white).

%% game_start(-Cell, -Piece) is nondet.
game_start(Cell, cross)  :- between(6, 8, Row), dark(Row, Cell).
game_start(Cell, nought) :- between(1, 3, Row), dark(Row, Cell).

dark(Row, Cell) :- cell_at(Column, Row, Cell), (Column + Row) mod 2 =:= 1.

%% game_notation(-Convention) is nondet.
%
%  The dark squares count from 1, at Black's right hand.
game_notation(moves(jumps)).
game_notation(number(Cell, Number)) :-
    dark(Row, Cell), cell_at(Column, Row, Cell), Number is 4 * (8 - Row) + (8 - Column) // 2 + 1.

game_state(clock(0)).
game_repetition(3, draw).

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(Board, _, Player, Steps, Next, clock(0)) :-
    own(Board, Player, From, Piece),
    jumps(Board, Player, Piece, From, Steps, Next).
game_move(Board, clock(Plies0), Player, slide(From, To), Next, clock(Plies)) :-
    \+ ( own(Board, Player, Cell, Jumper), hop(Board, Player, Jumper, Cell, _, _) ),
    own(Board, Player, From, Piece),
    way(Piece, Way), step(From, Way, To), at(Board, To, empty),
    crowned(Piece, To, Landed),
    set(Board, From, empty, Lifted), set(Lifted, To, Landed, Next),
    (   Piece == Player -> Plies = 0 ; Plies is Plies0 + 1 ).

% A man that is crowned stops there.
jumps(Board, Player, Piece, From, [slide(From, To)|Steps], Next) :-
    hop(Board, Player, Piece, From, Over, To),
    crowned(Piece, To, Landed),
    set(Board, [From, Over], empty, Lifted), set(Lifted, To, Landed, After),
    (   Landed == Piece, hop(After, Player, Piece, To, _, _)
    ->  jumps(After, Player, Piece, To, Steps, Next)
    ;   Steps = [], Next = After
    ).

hop(Board, Player, Piece, From, Over, To) :-
    way(Piece, Way), step(From, Way, Over), step(Over, Way, To),
    other(Player, Opponent), owns(Opponent, Victim), at(Board, Over, Victim), at(Board, To, empty).

own(Board, Player, Cell, Piece) :- dark(_, Cell), owns(Player, Piece), at(Board, Cell, Piece).

owns(Player, Player).
owns(Player, king(Player)).

way(cross,   Right-(-1)) :- member(Right, [-1, 1]).
way(nought,  Right-1)    :- member(Right, [-1, 1]).
way(king(_), Way)        :- way(cross, Way) ; way(nought, Way).

crowned(Piece, Cell, Landed) :-
    (   member(Piece-Edge, [cross-top, nought-bottom]), on_edge(Edge, Cell) -> Landed = king(Piece) ; Landed = Piece ).

%% game_stuck(+Board, +State, +Player, -Winner) is det.
game_stuck(_, _, Player, Winner) :- other(Player, Winner).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, clock(Plies), Mover, draw) :-
    Plies >= 80, other(Mover, Player), game_move(Board, clock(Plies), Player, _, _, _).

%% evaluate(+Board, +Player, -Score) is det.
evaluate(Board, Player, Score) :-
    other(Player, Opponent), material(Board, Player, Own), material(Board, Opponent, Others), Score is Own - Others.

material(Board, Player, Worth) :-
    count(Board, Player, Men), count(Board, king(Player), Kings), Worth is 100 * Men + 140 * Kings.

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(Board, _, Player, must_jump) :- own(Board, Player, Cell, Piece), hop(Board, Player, Piece, Cell, _, _).

game_text(must_jump, en, "A jump is compulsory").
game_text(must_jump, es, "La captura es obligatoria").
game_text(must_jump, vi, "Bắt buộc phải ăn quân").
game_text(king(cross),  en, "Black king").  game_text(king(cross),  es, "Dama negra").   game_text(king(cross),  vi, "Vua đen").
game_text(king(nought), en, "White king").  game_text(king(nought), es, "Dama blanca").  game_text(king(nought), vi, "Vua trắng").

game_example("11-15 22-18 12-16", illegal).
game_example("11-15 23-18 8-11 26-23 10-14 18x9x18", illegal).
game_example("10-15 24-20 15-19 23x16 12x19 27-24 7-10 24x15 11x18 22x15 10x19", ongoing).
