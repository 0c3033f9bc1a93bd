/*  Board geometry that every rule file can use.

    A cell is its place in the board's list, from 1 at the top left. Columns
    count from 1 at the left, and rows from 1 at the top.

    in_a_row/3,5 and shape/3 are pure, so a win/2 built on them also runs
    backwards:

        ?- length(Board, 9), in_a_row(Board, 3, cross).
           Board = [cross,cross,cross,_,_,_,_,_,_]
        ;  ...
*/

:- module(grid,
          [other/2, place/4, drop/4, board_size/2, board_rows/2, cell_at/3, option_value/2,
           line_of_three/4, in_a_row/3, in_a_row/5, shape/3, turned/2]).

%% other(?Player, ?Opponent) is nondet.
other(cross, nought).
other(nought, cross).

%% place(?Board, ?Cell, ?Mark, ?Next) is nondet.
%
%  Cell is empty on Board, and holds Mark on Next.
place(Board, Cell, Mark, Next) :- place(Board, 1, Cell, Mark, Next).

place([empty|Cells], Cell, Cell, Mark, [Mark|Cells]).
place([Kept|Cells0], Here, Cell, Mark, [Kept|Cells]) :-
    Next is Here + 1,
    place(Cells0, Next, Cell, Mark, Cells).

%% drop(+Board, ?Cell, ?Mark, -Next) is nondet.
%
%  As place/4, but Cell is the lowest empty one of its column.
drop(Board, Cell, Mark, Next) :-
    board_size(Columns, Rows),
    between(1, Columns, Column),
    Bottom is (Rows - 1) * Columns + Column,
    lowest_empty(Board, Bottom, Columns, Cell),
    once(place(Board, Cell, Mark, Next)).

lowest_empty(Board, From, Columns, Cell) :-
    From > 0,
    (   nth1(From, Board, empty) -> Cell = From
    ;   Above is From - Columns, lowest_empty(Board, Above, Columns, Cell)
    ).

%% board_size(-Columns, -Rows) is det.
%
%  The answer of the game's size/2.
board_size(Columns, Rows) :- bb_get('$board_size', Columns-Rows).

%% board_rows(?Board, ?Rows) is det.
%
%  Rows are the board's rows as lists, top first.
board_rows(Board, Rows) :-
    board_size(Columns, Count),
    length(Rows, Count),
    foldl(row(Columns), Rows, Board, []).

row(Columns, Row, Cells0, Cells) :-
    length(Row, Columns),
    append(Row, Cells, Cells0).

%% cell_at(?Column, ?Row, ?Cell) is nondet.
%
%  Fails for a place off the board.
cell_at(Column, Row, Cell) :-
    board_size(Columns, Rows),
    (   integer(Cell)
    ->  Cell >= 1, Cell =< Columns * Rows,
        Column is (Cell - 1) mod Columns + 1,
        Row is (Cell - 1) // Columns + 1
    ;   between(1, Rows, Row),
        between(1, Columns, Column),
        Cell is (Row - 1) * Columns + Column
    ).

%% option_value(+Name, -Value) is semidet.
%
%  What the player chose for a game_option/4, or else its default.
option_value(Name, Value) :-
    bb_get('$options', Options),
    memberchk(Name-Chosen, Options),
    Value = Chosen.

%% line_of_three(?Nine, ?A, ?B, ?C) is nondet.
%
%  A, B and C make a line of a 3 by 3 board. Much faster there than in_a_row/3.
line_of_three([A,B,C, _,_,_, _,_,_], A, B, C).
line_of_three([_,_,_, A,B,C, _,_,_], A, B, C).
line_of_three([_,_,_, _,_,_, A,B,C], A, B, C).
line_of_three([A,_,_, B,_,_, C,_,_], A, B, C).
line_of_three([_,A,_, _,B,_, _,C,_], A, B, C).
line_of_three([_,_,A, _,_,B, _,_,C], A, B, C).
line_of_three([A,_,_, _,B,_, _,_,C], A, B, C).
line_of_three([_,_,A, _,B,_, C,_,_], A, B, C).

%% in_a_row(?Board, +Length, ?Mark) is nondet.
%
%  Length neighbouring cells hold Mark: across, down or diagonally.
in_a_row(Board, Length, Mark) :- run(Board, Length, Mark, _).

%% in_a_row(?Board, +Length, ?Mark, ?Before, ?After) is nondet.
%
%  The same, with what the next cell at each end holds, or `edge`.
in_a_row(Board, Length, Mark, Before, After) :-
    run(Board, Length, Mark, from(X, Y, DX, DY)),
    content(Board, X - DX, Y - DY, Before),
    content(Board, X + DX * Length, Y + DY * Length, After).

% X and Y count from 0 here. Most lines fail at their second cell, so the board's sides are looked at last.
run(Board, Length, Mark, from(X, Y, DX, DY)) :-
    board_size(Columns, Rows),
    Steps is Length - 1,
    findall(way(Stride, DX, DY), ( direction(DX, DY), Stride is DY * Columns + DX ), Ways),
    marked(Board, Mark, Index, Cells),
    member(way(Stride, DX, DY), Ways),
    repeats(Steps, Stride, Cells, Mark),
    X is Index mod Columns,
    Y is Index // Columns,
    End is X + DX * Steps,
    End >= 0, End < Columns, Y + DY * Steps < Rows.

direction(1, 0).
direction(0, 1).
direction(1, 1).
direction(-1, 1).

% Cells is the rest of the board from a cell that holds Mark. Comparing a copy is 20 times faster than ground/1.
marked(Board, Mark, Index, Cells) :-
    '$skip_max_list'(Total, _, Board, _),
    (   ( Mark == cross ; Mark == nought ), copy_term(Board, Copy), Copy == Board
    ->  past_empties(Board, Mark, Cells)
    ;   Cells = [Mark|_], append(_, Cells, Board)
    ),
    '$skip_max_list'(Left, _, Cells, _),
    Index is Total - Left.

% Large boards are mostly empty, so empty cells are passed six at a time.
past_empties([empty,empty,empty,empty,empty,empty|Rest], Mark, Cells) :- !, past_empties(Rest, Mark, Cells).
past_empties([Mark|Rest], Mark, [Mark|Rest]).
past_empties([_|Rest], Mark, Cells) :- past_empties(Rest, Mark, Cells).

repeats(Steps, Stride, Cells0, Mark) :-
    (   Steps =:= 0 -> true
    ;   '$skip_max_list'(_, Stride, Cells0, Cells),
        Cells = [Mark|_],
        Left is Steps - 1,
        repeats(Left, Stride, Cells, Mark)
    ).

content(Board, X, Y, Content) :-
    board_size(Columns, Rows),
    (   X >= 0, X < Columns, Y >= 0, Y < Rows
    ->  Index is Y * Columns + X, nth0(Index, Board, Content)
    ;   Content = edge
    ).

%% shape(?Board, +Offsets, ?Mark) is nondet.
%
%  Somewhere on Board, Mark fills the cells Offsets, a list of Right-Down pairs.
%  A square is [0-0, 1-0, 0-1, 1-1].
shape(Board, [X0-Y0|Offsets], Mark) :-
    board_size(Columns, _),
    marked(Board, Mark, Index, _),
    X is Index mod Columns - X0,
    Y is Index // Columns - Y0,
    filled(Offsets, X, Y, Board, Mark).

filled([], _, _, _, _).
filled([Right-Down|Offsets], X, Y, Board, Mark) :-
    content(Board, X + Right, Y + Down, Content),
    Content \== edge,
    Content = Mark,
    filled(Offsets, X, Y, Board, Mark).

%% turned(+Offsets, -Turned) is multi.
%
%  Turned is each distinct rotation and reflection of the shape Offsets.
turned(Offsets, Turned) :-
    findall(Shape,
            ( member(Swap, [false, true]), member(SX, [1, -1]), member(SY, [1, -1]),
              maplist(turn(Swap, SX, SY), Offsets, Moved),
              sort(Moved, [First|Rest]),
              maplist(relative(First), [First|Rest], Shape) ),
            Shapes),
    sort(Shapes, Distinct),
    member(Turned, Distinct).

turn(false, SX, SY, X0-Y0, X-Y) :- X is SX * X0, Y is SY * Y0.
turn(true,  SX, SY, X0-Y0, X-Y) :- X is SX * Y0, Y is SY * X0.

relative(X0-Y0, X1-Y1, X-Y) :- X is X1 - X0, Y is Y1 - Y0.
