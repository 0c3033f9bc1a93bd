/*  After a fault, the app asks its question again with these wrappers around
    the game's own predicates, to learn which one is at fault and on what board.
    Ordinary play never pays for them.
*/

:- module(traced,
          [win/2, size/2, move/4, draw/1, evaluate/3, move_after/5, gravity/0,
           game_option/4, sub_boards/2, sub_board_owner/3]).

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
sub_boards(Columns, Rows) :- traced([], sub_boards(Columns, Rows), true).
sub_board_owner(Board, SubBoard, Player) :- traced(Board, sub_board_owner(Board, SubBoard, Player), true).

% The four ports of the tracer: call and redo enter, exit and fail leave.
traced(Board, Goal, Check) :-
    functor(Goal, Name, Arity),
    ( enter(Board, Name/Arity) ; tell_app([]), fail ),
    call(game:Goal),
    call(Check),
    ( tell_app([]) ; enter(Board, Name/Arity), fail ).

enter(Board, Name/Arity) :-
    maplist(letter, Board, Letters),
    atom_chars(Text, Letters),
    tell_app([Name, /, Arity, ' ', Text]).

letter(Mark, Letter) :-
    (   Mark == cross -> Letter = x ; Mark == nought -> Letter = o ; Letter = '.' ).
