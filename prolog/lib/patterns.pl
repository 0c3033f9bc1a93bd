/*  Rules run backwards. Asked about a board of unbound variables, a pure win/2
    binds just the cells that one way to win needs, and leaves dif/2 conditions
    on others. Each answer becomes a list of need(Cell, Mark) and ban(Cell, Mark).
*/

:- module(patterns, [pattern/2]).

%% pattern(+Player, -Conditions) is nondet.
pattern(Player, Conditions) :-
    board_size(Columns, Rows),
    Cells is Columns * Rows,
    length(Board0, Cells),
    findall('$cell'(Cell), between(1, Cells, Cell), Names),
    win(Board0, Player),
    ignore(time_is_up),
    '$term_attributed_variables'(Board0, Constrained),
    (   Constrained == []
    ->  Board = Board0, Difs = []
    ;   foldl(difs_on, Constrained, Repeated, []),
        sort(Repeated, Difs0),
        '$copy_term_without_attr_vars'(Board0-Difs0, Board-Difs)
    ),
    scan(Board, Names, Conditions, Rest),
    foldl(constraint, Difs, Rest, []).

% copy_term/3 would give the same goals, several times more slowly.
difs_on(Variable, Difs0, Difs) :-
    '$get_attr_list'(Variable, Attributes),
    (   var(Attributes) -> Difs0 = Difs
    ;   Attributes = [dif:dif(Own)|Others], var(Others) -> append(Own, Difs, Difs0)
    ;   throw('$not_dif')
    ).

% Names each unbound cell, so that a second sight of it, here or in a dif/2, is known.
scan([], _, Conditions, Conditions).
scan([Content|Contents], [Name|Names], Conditions0, Conditions) :-
    (   var(Content)
    ->  Content = Name, scan(Contents, Names, Conditions0, Conditions)
    ;   bound(Content, Name, Conditions0, Conditions1),
        scan(Contents, Names, Conditions1, Conditions)
    ).

bound(Content, '$cell'(Cell)) -->
    (   { Content = '$cell'(Twin) } -> { mark(Mark) }, holds(Twin, Mark), holds(Cell, Mark)
    ;   holds(Cell, Content)
    ).

constraint(A \== B) --> differ(A, B).

% Two terms differ if they differ in any one place.
differ(A, B) -->
    (   { var(A) ; var(B) } -> []
    ;   { A = '$cell'(One), B = '$cell'(Other) } -> { mark(Mark) }, holds(One, Mark), lacks(Other, Mark)
    ;   { A = '$cell'(Cell) } -> lacks(Cell, B)
    ;   { B = '$cell'(Cell) } -> lacks(Cell, A)
    ;   { A =.. [Name|As], B =.. [Name|Bs], same_length(As, Bs) }
    ->  { nth1(Place, As, A1), nth1(Place, Bs, B1) }, differ(A1, B1)
    ;   []
    ).

holds(Cell, empty)  --> [ban(Cell, cross), ban(Cell, nought)].
holds(Cell, cross)  --> [need(Cell, cross)].
holds(Cell, nought) --> [need(Cell, nought)].

lacks(Cell, Mark) -->
    (   { Mark == empty } -> { other(Player, _) }, [need(Cell, Player)]
    ;   { other(Mark, _) } -> [ban(Cell, Mark)]
    ;   []
    ).

mark(empty).
mark(cross).
mark(nought).
