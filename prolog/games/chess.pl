/*  Chess. The state is chess(Rooks, Passed, clock(Plies)): the cells of the rooks
    that may still castle, the cell where a pawn can be taken in passing, and the
    plies since the last capture or move of a pawn. A cell that there is not is 0.
    A promotion has two steps, [slide(From, To), put(To, Piece)].
*/

game_title(en, "Chess").
game_title(es, "Ajedrez").
game_title(vi, "Cờ vua").

game_rules(en, "Checkmate the opposing king. To castle, move the king two squares. Stalemate is a draw, and so are a third repetition, 50 moves each with no capture and no move of a pawn, and too few pieces to mate with.").
game_rules(es, "Da jaque mate al rey rival. Para enrocar, mueve el rey dos casillas. Son tablas el ahogado, la triple repetición, 50 jugadas por bando sin capturas ni movimientos de peón, y la falta de material para dar mate.").
game_rules(vi, "Chiếu hết vua đối phương. Để nhập thành, đi vua hai ô. Hòa khi hết nước đi, khi lặp lại ba lần, sau 50 nước mỗi bên không ăn quân và không đi tốt, hoặc khi không đủ quân để chiếu hết.").

game_picture([g1=king(cross), d1=rook(cross), c4=bishop(cross), f3=knight(cross), e2=queen(cross), f2=pawn(cross), g2=pawn(cross), e4=pawn(cross)],
             [g8=king(nought), d8=rook(nought), c6=knight(nought), e7=queen(nought), f7=pawn(nought), g7=pawn(nought), e5=pawn(nought)]).
game_shelf(classics).

game_side(cross,  en, "White").  game_side(cross,  es, "Blancas").  game_side(cross,  vi, "Trắng").
game_side(nought, en, "Black").  game_side(nought, es, "Negras").   game_side(nought, vi, "Đen").

size(8, 8).
game_grid(chequered).
game_notation(moves(algebraic)).

game_piece(cross,         disc,   white).  game_piece(nought,         disc,   black).
game_piece(king(cross),   king,   white).  game_piece(king(nought),   king,   black).
game_piece(queen(cross),  queen,  white).  game_piece(queen(nought),  queen,  black).
game_piece(rook(cross),   rook,   white).  game_piece(rook(nought),   rook,   black).
game_piece(bishop(cross), bishop, white).  game_piece(bishop(nought), bishop, black).
game_piece(knight(cross), knight, white).  game_piece(knight(nought), knight, black).
game_piece(pawn(cross),   pawn,   white).  game_piece(pawn(nought),   pawn,   black).

% camp(Player, HomeRow, Forward). Rows count from the top.
camp(cross, 8, -1).
camp(nought, 1, 1).

%% game_start(-Cell, -Piece) is nondet.
game_start(Cell, Piece) :-
    camp(P, Home, Forward), Second is Home + Forward,
    nth1(Column, [rook(P), knight(P), bishop(P), queen(P), king(P), bishop(P), knight(P), rook(P)], Officer),
    member(Row-Piece, [Home-Officer, Second-pawn(P)]), cell_at(Column, Row, Cell).

game_state(chess([1, 8, 57, 64], 0, clock(0))).
game_repetition(3, draw).

%% game_fen(+Rooks, +Passed, +Plies, -State) is det.
game_fen(Rooks, Passed, Plies, chess(Unmoved, Passed, clock(Plies))) :-
    findall(Rook, ( member(Corner, [1, 8, 57, 64]), ( memberchk(Corner, Rooks) -> Rook = Corner ; Rook = 0 ) ), Unmoved).

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(Board, chess(Rooks0, Passed0, clock(Plies0)), Player, Move, Next, chess(Rooks, Passed, clock(Plies))) :-
    ( is_menaced(Board, Player) -> Mood = wary ; Mood = calm ),
    owner(Piece, Player), at(Board, From, Piece),
    goes(Piece, Board, Rooks0, Passed0, From, To, Cleared),
    lands(Piece, From, To, Move, Landed),
    (   at(Board, To, empty) -> ( Piece = pawn(_) -> Plies = 0 ; Plies is Plies0 + 1 )
    ;   \+ ( owner(Own, Player), at(Board, To, Own) ), Plies = 0
    ),
    set(Cleared, From, empty, Lifted), set(Lifted, To, Landed, Next),
    (   Mood == calm, Piece \= king(_), To =\= Passed0 -> true ; \+ in_check(Next, Player) ),
    maplist(unmoved(From, To), [1, 8, 57, 64], Rooks0, Rooks),
    passed(Piece, From, To, Next, Passed).

owner(pawn(P), P).  owner(knight(P), P).  owner(bishop(P), P).  owner(rook(P), P).  owner(queen(P), P).  owner(king(P), P).

% To may hold a piece of either side. Cleared is the board after all that the move does elsewhere.
goes(pawn(P), Board, _, _, From, To, Board) :-
    camp(P, Home, Forward), step(From, 0-Forward, Ahead), at(Board, Ahead, empty),
    (   To = Ahead
    ;   cell_at(_, Row, From), Row =:= Home + Forward, step(Ahead, 0-Forward, To), at(Board, To, empty)
    ).
goes(pawn(P), Board, _, Passed, From, To, Cleared) :-
    camp(P, _, Forward), member(Right, [-1, 1]), step(From, Right-Forward, To),
    (   To =:= Passed -> Victim is From + Right, set(Board, Victim, empty, Cleared)
    ;   \+ at(Board, To, empty), Cleared = Board
    ).
goes(knight(_), Board, _, _, From, To, Board) :- leap(From, To).
goes(king(_), Board, _, _, From, To, Board)   :- step(From, _, To).
goes(king(P), Board, Rooks, _, From, To, Cleared) :-
    castling(P, From, Rook, Between, Via, To), memberchk(Rook, Rooks), at(Board, Rook, rook(P)),
    maplist(is_empty(Board), Between),
    other(P, Opponent), \+ attacked(Board, From, Opponent), \+ attacked(Board, Via, Opponent),
    set(Board, Rook, empty, Lifted), set(Lifted, Via, rook(P), Cleared).
goes(Piece, Board, _, _, From, To, Board) :- rides(Piece, Way), reach(Board, From, Way, To).

reach(Board, From, Way, To) :- step(From, Way, Cell), ( To = Cell ; at(Board, Cell, empty), reach(Board, Cell, Way, To) ).

rides(rook(_), Right-Down)   :- direction(Right-Down), Right * Down =:= 0.
rides(bishop(_), Right-Down) :- direction(Right-Down), Right * Down =\= 0.
rides(queen(_), Way)         :- direction(Way).

leap(From, To) :- member(Way, [1-2, 2-1, -1-2, -2-1, 1-(-2), 2-(-1), -1-(-2), -2-(-1)]), step(From, Way, To).

% castling(Player, King, Rook, Between, RookTo, KingTo)
castling(cross, 61, 64, [62, 63], 62, 63).  castling(cross, 61, 57, [58, 59, 60], 60, 59).
castling(nought, 5, 8, [6, 7], 6, 7).       castling(nought, 5, 1, [2, 3, 4], 4, 3).

is_empty(Board, Cell) :- at(Board, Cell, empty).

lands(Piece, From, To, Move, Landed) :-
    (   Piece = pawn(P), ( on_edge(top, To) ; on_edge(bottom, To) )
    ->  member(Landed, [queen(P), rook(P), bishop(P), knight(P)]), Move = [slide(From, To), put(To, Landed)]
    ;   Landed = Piece, Move = slide(From, To)
    ).

in_check(Board, Player) :- at(Board, King, king(Player)), !, other(Player, Opponent), attacked(Board, King, Opponent).

attacked(Board, Cell, By) :- leap(Cell, From), at(Board, From, knight(By)).
attacked(Board, Cell, By) :- step(Cell, _, From), at(Board, From, king(By)).
attacked(Board, Cell, By) :-
    camp(By, _, Forward), Back is -Forward, member(Right, [-1, 1]), step(Cell, Right-Back, From), at(Board, From, pawn(By)).
attacked(Board, Cell, By) :- direction(Way), is_ridden_to(Board, Cell, Way, By).

is_ridden_to(Board, Cell, Way, By) :-
    first_met(Board, Cell, Way, From), member(Rider, [queen(By), rook(By), bishop(By)]), rides(Rider, Way), at(Board, From, Rider).

% The king is in check, or one piece shields it. Otherwise only a move of its own, or a capture in passing, can expose it.
is_menaced(Board, Player) :-
    at(Board, King, king(Player)), !, other(Player, Opponent),
    (   attacked(Board, King, Opponent) -> true
    ;   direction(Way), first_met(Board, King, Way, Shield), is_ridden_to(Board, Shield, Way, Opponent)
    ).

first_met(Board, Cell, Way, Met) :-
    step(Cell, Way, Next), ( at(Board, Next, empty) -> first_met(Board, Next, Way, Met) ; Met = Next ).

unmoved(From, To, Corner, Rook0, Rook) :-
    castling(_, King, Corner, _, _, _),
    (   ( From =:= King ; From =:= Corner ; To =:= Corner ) -> Rook = 0 ; Rook = Rook0 ).

% A cell counts as passed only if a pawn can take there, or a repetition would be missed.
passed(Piece, From, To, Board, Passed) :-
    (   Piece = pawn(P), abs(To - From) =:= 16, Cell is (From + To) // 2, other(P, Opponent),
        member(Right, [-1, 1]), step(To, Right-0, Beside), at(Board, Beside, pawn(Opponent)),
        set(Board, [To, Beside], empty, Lifted), set(Lifted, Cell, pawn(Opponent), Taken), \+ in_check(Taken, Opponent)
    ->  Passed = Cell
    ;   Passed = 0
    ).

%% game_stuck(+Board, +State, +Player, -Winner) is semidet.
game_stuck(Board, _, Player, Winner) :- in_check(Board, Player), other(Player, Winner).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
%
%  A mate on the fiftieth move is still a mate.
game_result(Board, chess(Rooks, Passed, clock(Plies)), Mover, draw) :-
    Plies >= 100, other(Mover, Player), game_move(Board, chess(Rooks, Passed, clock(Plies)), Player, _, _, _).

%% draw(+Board) is semidet.
%
%  Beside the kings there is one knight, or there are only bishops on one colour.
draw(Board) :-
    \+ ( other(P, _), member(Piece, [pawn(P), rook(P), queen(P)]), memberchk(Piece, Board) ),
    count(Board, knight(_), Knights),
    findall(Shade, ( at(Board, Cell, bishop(_)), cell_at(Column, Row, Cell), Shade is (Column + Row) mod 2 ), Shades),
    sort(Shades, Colours), length(Colours, Count),
    Knights + Count =< 1.

%% evaluate(+Board, +Player, -Score) is det.
evaluate(Board, Player, Score) :-
    aggregate_all(sum(Gain), ( member(Piece, Board), worth(Piece, Worth), ( owner(Piece, Player) -> Gain = Worth ; Gain is -Worth ) ), Score).

worth(pawn(_), 100).  worth(knight(_), 300).  worth(bishop(_), 320).  worth(rook(_), 500).  worth(queen(_), 900).

%% game_highlight(+Board, +State, -Cell, -Colour) is nondet.
game_highlight(Board, _, King, red) :- at(Board, King, king(Player)), in_check(Board, Player).

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(Board, _, Player, check) :- in_check(Board, Player).

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(Board, chess(Rooks, Passed, _), Player, slide(From, To), exposes) :-
    at(Board, From, Piece), owner(Piece, Player), goes(Piece, Board, Rooks, Passed, From, To, Cleared),
    \+ ( owner(Own, Player), at(Board, To, Own) ),
    set(Cleared, From, empty, Lifted), set(Lifted, To, Piece, Next), in_check(Next, Player).

game_text(check, en, "Check").  game_text(check, es, "Jaque").  game_text(check, vi, "Chiếu").
game_text(exposes, en, "Your king would be in check").
game_text(exposes, es, "Tu rey quedaría en jaque").
game_text(exposes, vi, "Vua của bạn sẽ bị chiếu").
game_text(king(cross),    en, "White king").    game_text(king(cross),    es, "Rey blanco").      game_text(king(cross),    vi, "Vua trắng").
game_text(queen(cross),   en, "White queen").   game_text(queen(cross),   es, "Dama blanca").     game_text(queen(cross),   vi, "Hậu trắng").
game_text(rook(cross),    en, "White rook").    game_text(rook(cross),    es, "Torre blanca").    game_text(rook(cross),    vi, "Xe trắng").
game_text(bishop(cross),  en, "White bishop").  game_text(bishop(cross),  es, "Alfil blanco").    game_text(bishop(cross),  vi, "Tượng trắng").
game_text(knight(cross),  en, "White knight").  game_text(knight(cross),  es, "Caballo blanco").  game_text(knight(cross),  vi, "Mã trắng").
game_text(pawn(cross),    en, "White pawn").    game_text(pawn(cross),    es, "Peón blanco").     game_text(pawn(cross),    vi, "Tốt trắng").
game_text(king(nought),   en, "Black king").    game_text(king(nought),   es, "Rey negro").       game_text(king(nought),   vi, "Vua đen").
game_text(queen(nought),  en, "Black queen").   game_text(queen(nought),  es, "Dama negra").      game_text(queen(nought),  vi, "Hậu đen").
game_text(rook(nought),   en, "Black rook").    game_text(rook(nought),   es, "Torre negra").     game_text(rook(nought),   vi, "Xe đen").
game_text(bishop(nought), en, "Black bishop").  game_text(bishop(nought), es, "Alfil negro").     game_text(bishop(nought), vi, "Tượng đen").
game_text(knight(nought), en, "Black knight").  game_text(knight(nought), es, "Caballo negro").   game_text(knight(nought), vi, "Mã đen").
game_text(pawn(nought),   en, "Black pawn").    game_text(pawn(nought),   es, "Peón negro").      game_text(pawn(nought),   vi, "Tốt đen").

game_example("1. f3 e5 2. g4 Qh4#", nought).
game_example("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O", ongoing).
game_example("1. e4 a6 2. e5 d5 3. exd6 a5 4. dxc7 a4 5. cxb8=N", ongoing).
game_example("1. e4 d5 2. e5 a6 3. exd6", illegal).
game_example("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8", draw).
