/*  After a fault, the app asks its question again with these wrappers around
    the game's own predicates, to learn which one is at fault and on what board.
    Ordinary play never pays for them.
*/

:- module(traced,
          [win/2, size/2, move/4, draw/1, evaluate/3, move_after/5, gravity/0,
           game_option/4, game_option/3, sub_boards/2, sub_board_owner/3,
           game_start/2, game_first/1, game_state/1, game_move/6, game_again/3, game_result/4,
           game_stuck/4, game_score/4, game_prompt/4, game_refusal/5, game_remark/5,
           game_chance/4, game_repetition/2, game_hand/5, game_highlight/4,
           game_piece/3, game_grid/1, game_cell/2, game_line/2, game_edge/2, game_notation/1, game_fen/4]).

%% Each has the modes of the predicate that it wraps: see defaults.pl.

win(Board, Player) :- traced(Board, win(Board, Player), true).
size(Columns, Rows) :- traced([], size(Columns, Rows), true).
move(Board, Player, Move, Next) :-
    traced(Board, move(Board, Player, Move, Next), must_be_board(Next)).
move_after(Previous, Board, Player, Move, Next) :-
    traced(Board, move_after(Previous, Board, Player, Move, Next), must_be_board(Next)).
draw(Board) :- traced(Board, draw(Board), true).
evaluate(Board, Player, Score) :-
    traced(Board, evaluate(Board, Player, Score), must_be_score(Score)).
evaluate(Board, _, _) :- enter(Board, evaluate/3), throw('$failed').
gravity :- traced([], gravity, true).
game_option(Name, Default, Least, Most) :- traced([], game_option(Name, Default, Least, Most), true).
game_option(Name, Default, Choices) :- traced([], game_option(Name, Default, Choices), true).
sub_boards(Columns, Rows) :- traced([], sub_boards(Columns, Rows), true).
sub_board_owner(Board, SubBoard, Player) :- traced(Board, sub_board_owner(Board, SubBoard, Player), true).
game_start(Cell, Piece) :- traced([], game_start(Cell, Piece), true).
game_first(Player) :- traced([], game_first(Player), true).
game_state(State) :- traced([], game_state(State), must_be_state(State)).
game_move(Board, State0, Player, Move, Next, State) :-
    traced(Board, game_move(Board, State0, Player, Move, Next, State), ( must_be_board(Next), must_be_state(State) )).
game_again(Board, State, Player) :- traced(Board, game_again(Board, State, Player), true).
game_chance(Board, State, Outcome, Weight) :- traced(Board, game_chance(Board, State, Outcome, Weight), must_be_weight(Weight)).
game_repetition(Times, Result) :- traced([], game_repetition(Times, Result), true).
game_result(Board, State, Mover, Winner) :- traced(Board, game_result(Board, State, Mover, Winner), must_be_winner(Winner)).
game_stuck(Board, State, Player, Winner) :- traced(Board, game_stuck(Board, State, Player, Winner), must_be_winner(Winner)).
game_score(Board, State, Player, Score) :- traced(Board, game_score(Board, State, Player, Score), must_be_score(Score)).
game_prompt(Board, State, Player, Text) :- traced(Board, game_prompt(Board, State, Player, Text), true).
game_refusal(Board, State, Player, Move, Text) :- traced(Board, game_refusal(Board, State, Player, Move, Text), true).
game_remark(Board, State, Mover, Move, Text) :- traced(Board, game_remark(Board, State, Mover, Move, Text), true).
game_hand(Board, State, Player, Piece, Count) :- traced(Board, game_hand(Board, State, Player, Piece, Count), true).
game_highlight(Board, State, Cell, Colour) :- traced(Board, game_highlight(Board, State, Cell, Colour), true).
game_cell(Cells, Look) :- traced([], game_cell(Cells, Look), true).
game_piece(Piece, Shape, Colour) :- traced([], game_piece(Piece, Shape, Colour), true).
game_grid(Tiling) :- traced([], game_grid(Tiling), true).
game_line(From, To) :- traced([], game_line(From, To), true).
game_edge(Edge, Player) :- traced([], game_edge(Edge, Player), true).
game_notation(Convention) :- traced([], game_notation(Convention), true).
game_fen(Rooks, Passed, Plies, State) :- traced([], game_fen(Rooks, Passed, Plies, State), must_be_state(State)).

% The four ports of the tracer: call and redo enter, exit and fail leave.
traced(Board, Goal, Check) :-
    functor(Goal, Name, Arity),
    ( enter(Board, Name/Arity) ; tell_app([]), fail ),
    call(game:Goal),
    call(traced:Check),
    ( tell_app([]) ; enter(Board, Name/Arity), fail ).

enter(Board, Name/Arity) :-
    maplist(letter, Board, Letters),
    atom_chars(Text, Letters),
    bb_put('$goals', 0),
    tell_app([Name, /, Arity, ' ', Text]).

letter(Mark, Letter) :-
    (   Mark == cross -> Letter = x ; Mark == nought -> Letter = o ; Mark == empty -> Letter = '.' ; Letter = (?) ).
