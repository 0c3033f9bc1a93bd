/*  For the search tree, the app runs a copy of minimax.pl in which the predicate
    that searches a position stands between '$enter'/5 and '$leave'/2
    (src/rules/instrument.rs). Nodes are numbered as they are entered; the root is 0.
*/

:- module(watch, ['$watch'/2, '$enter'/5, '$leave'/2, '$mark'/1]).

%% '$watch'(+Root, +Most) is det.
'$watch'(Root, Most) :- bb_put('$entered', 0), bb_put('$most_nodes', Most), bb_b_put('$watched_node', 0-Root).

%% '$enter'(+Arguments, ?Depth, ?Alpha, ?Beta, -Parent) is det.
'$enter'(Arguments, Depth, Alpha, Beta, Parent) :-
    (   bb_get('$watched_node', Parent), Parent = Above-From, subject(Arguments, From, Position)
    ->  bb_get('$entered', Last),
        (   bb_get('$most_nodes', Last) -> throw('$full') ; true ),
        Node is Last + 1, bb_put('$entered', Node),
        (   Last =:= Above -> tell_moves(From) ; true ),
        Position = position(Board, Player, _, _),
        whole(Depth, D), whole(Alpha, A), whole(Beta, B),
        '$event'(enter(Above, Board, Player, D, A, B)),
        bb_b_put('$watched_node', Node-Position)
    ;   Parent = none
    ).

% An edited search may pass bare boards.
subject(Arguments, From, Position) :-
    (   member(Position, Arguments), nonvar(Position), Position = position(_, _, _, _)
    ;   member(Board, Arguments), is_list(Board),
        ( successor(From, _, Position) ; Position = From ), arg(1, Position, Found), Found == Board
    ).

tell_moves(Position) :-
    findall(Move-(Board-Player), successor(Position, Move, position(Board, Player, _, _)), Moves),
    '$event'(moves(Moves)).

whole(Term, Whole) :- ( number(Term), abs(Term) < 1.0e15 -> Number is round(Term), Whole = some(Number) ; Whole = none ).

%% '$leave'(+Parent, ?Score) is det.
'$leave'(Parent, Score) :-
    (   Parent == none -> true
    ;   bb_get('$watched_node', Node-_), whole(Score, Whole), '$event'(leave(Node, Whole)), bb_b_put('$watched_node', Parent)
    ).

%% '$mark'(+What) is det.
%
%  The search has just done that, at the node that it is in.
'$mark'(What) :- ( bb_get('$watched_node', Node-_) -> '$event'(mark(Node, What)) ; true ).
