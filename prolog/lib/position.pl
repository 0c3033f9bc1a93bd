/*  A game as a search sees it, whatever its rules.

    A position is position(Board, Player, Previous, Drawn). Player is to move.
    Previous is the last move, `none` at the start, or `unused` in a game without
    move_after/5. Drawn holds the keys of the positions that have occurred twice.
*/

:- module(position,
          [successor/3, successors/2, promising_move/4, result/2, wins_at_once/1, guess/2, chances/2,
           position_key/2, empty_cells/2]).

%% successor(+Position, -Move, -Next) is nondet.
successor(position(Board, Player, Previous, Drawn), Move, position(Next, Opponent, Last, Drawn)) :-
    other(Player, Opponent),
    (   Previous == unused
    ->  Last = unused, move(Board, Player, Move, Next)
    ;   Last = Move, move_after(Previous, Board, Player, Move, Next)
    ).

%% successors(+Position, -Nexts) is semidet.
%
%  On a large board it fails once time is up.
successors(Position, Nexts) :-
    (   is_small(Position) -> findall(Next, successor(Position, _, Next), Nexts)
    ;   findall(Next, ( successor(Position, _, Next), ( time_is_up -> ! ; true ) ), Nexts), \+ time_is_up
    ).

is_small(position(Board, _, _, _)) :- '$skip_max_list'(_, 30, Board, []).

%% promising_move(+Position, -Move, -Next, -Promise) is nondet.
%
%  As successor/3. Promise, from 0 to 300000, says how early Move should be tried.
promising_move(Position, Move, Next, Promise) :-
    Position = position(Board, Player, _, _),
    cell_promises(Board, Player, Promises),
    successor(Position, Move, Next),
    (   integer(Move) -> Cell = Move ; Move = slide(_, Cell) -> true ; Move = put(Cell, _) -> true ; true ),
    (   memberchk(Cell-Sum, Promises) -> Promise is min(Sum, 300000) ; Promise = 0 ).

%% result(+Position, -Result) is semidet.
%
%  The game is over, and the player to move has `won` or `lost`, or it is a
%  `draw`. The player who has just moved is asked about first.
result(Position, Result) :-
    Position = position(Board, Player, _, Drawn),
    other(Player, Mover),
    (   win(Board, Mover)  -> Result = lost
    ;   win(Board, Player) -> Result = won
    ;   draw(Board)        -> Result = draw
    ;   \+ successor(Position, _, _) -> Result = draw
    ;   Drawn \== [], position_key(Position, Key), memberchk(Key, Drawn) -> Result = draw
    ).

%% wins_at_once(+Position) is semidet.
%
%  The player to move has a winning move. On a large board this takes long
%  enough that it must heed the clock, and it fails once time is up.
wins_at_once(Position) :-
    Position = position(_, Player, _, _),
    (   is_small(Position)
    ->  successor(Position, _, position(Next, _, _, _)), win(Next, Player)
    ;   successor(Position, _, position(Next, _, _, _)),
        (   time_is_up -> !, fail ; win(Next, Player) )
    ),
    !.

%% guess(+Position, -Score) is det.
%
%  The game's evaluate/3 as an integer from -500000 to 500000.
guess(position(Board, Player, _, _), Score) :-
    (   findall(Guess, once(evaluate(Board, Player, Guess)), [Number])
    ->  must_be_score(Number),
        Score is round(max(-500000, min(500000, Number)))
    ;   throw('$failed')
    ).

%% chances(+Position, -Chances) is det.
%
%  How likely the player to move is to go wrong, for choosing among equal moves.
%  It is 0 on 3 by 3, where variety is worth more, and where it would take long.
chances(position(Board, Player, _, _), Chances) :-
    length(Board, Cells),
    (   Cells > 9, Cells =< 64
    ->  other(Player, Mover), attack(Board, Mover, Chances)
    ;   Chances = 0
    ).

%% position_key(+Position, -Key) is det.
%
%  Key is the position as a number in base 3. Past 22 cells it wraps around a
%  prime, because Scryer never frees a big integer.
position_key(position(Board, Player, Previous, _), Key) :-
    digit(Player, Turn),
    move_number(Previous, Number),
    Start is Number * 3 + Turn,
    digits(Board, Start, Key).

digits([], Key, Key).
digits([Mark|Marks], Key0, Key) :-
    digit(Mark, Digit),
    Key1 is (Key0 * 3 + Digit) mod 9007199254740881,
    digits(Marks, Key1, Key).

digit(empty, 0).
digit(cross, 1).
digit(nought, 2).

move_number(Move, Number) :-
    (   integer(Move) -> Number = Move
    ;   Move = slide(From, To) -> Number is 3000 + From * 1000 + To
    ;   Move = put(Cell, Mark) -> digit(Mark, Digit), Number is 700 * (Digit + 1) + Cell
    ;   Number = 0
    ).

%% empty_cells(+Position, -Count) is det.
empty_cells(position(Board, _, _, _), Count) :-
    findall(empty, member(empty, Board), Empties),
    length(Empties, Count).
