game_state([]).

game_move(Board, Marks0, Player, Cell, Next, Marks) :-
    place(Board, Cell, Player, Placed),
    (   Marks0 = [Oldest, _, _, _, _, _]
    ->  Marks0 = [_|Kept], set(Placed, Oldest, empty, Next)
    ;   Kept = Marks0, Next = Placed
    ),
    append(Kept, [Cell], Marks).

win(Board, Player) :- line_of_three(Board, Player, Player, Player).
