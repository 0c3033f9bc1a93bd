/*  Checks on what a game's predicates give back. Each throws '$gave'(What, Term),
    which the app words as "gave Term where What was expected".
*/

:- module(shapes, [must_be_board/1, must_be_score/1, must_be_state/1, must_be_weight/1, must_be_winner/1]).

%% must_be_board(@Term) is det.
must_be_board(Term) :-
    board_size(Columns, Rows),
    Cells is Columns * Rows,
    (   '$skip_max_list'(Length, _, Term, Tail), Tail == [], Length =:= Cells
    ->  marks(Term)
    ;   throw('$gave'(board, Term))
    ).

marks([]).
marks([Mark|Marks]) :-
    (   atom(Mark), is_plain(Mark) -> true ; must_be_piece(Mark) ),
    marks(Marks).

is_plain(empty).
is_plain(cross).
is_plain(nought).

must_be_piece(Term) :-
    (   ground(Term), bb_get('$pieces', Pieces), memberchk(Term, Pieces) -> true ; throw('$gave'(piece, Term)) ).

%% must_be_state(@Term) is det.
must_be_state(Term) :-
    (   tame(Term, Tame), Tame == Term -> true ; throw('$gave'(state, Term)) ).

%% must_be_weight(@Term) is det.
must_be_weight(Term) :-
    (   integer(Term), Term >= 1, Term =< 1000000 -> true ; throw('$gave'(weight, Term)) ).

%% must_be_winner(@Term) is det.
must_be_winner(Term) :-
    (   atom(Term), memberchk(Term, [cross, nought, draw]) -> true ; throw('$gave'(winner, Term)) ).

%% must_be_score(@Term) is det.
must_be_score(Term) :-
    (   number(Term) -> true ; throw('$gave'(number, Term)) ).
