/*  Reading and changing cells, and walking from one to another.

    A way is a step Right-Down, such as 1-0 or -1-1. A piece is whatever a cell
    holds: `empty`, a player's mark, or one of the game's own game_piece/3.
*/

:- module(cells,
          [at/3, set/4, count/3, cell_name/2, direction/1, step/3, run/6,
           neighbour/2, on_edge/2, group/3, groups/3, connected/4]).

%% at(?Board, ?Cell, ?Piece) is nondet.
at(Board, Cell, Piece) :-
    (   integer(Cell)
    ->  Cell >= 1, '$skip_max_list'(_, Cell, [_|Board], Rest), Rest = [Piece|_]
    ;   var(Cell) -> holding(Board, 1, Cell, Piece)
    ;   type_error(cell, Cell)
    ).

holding([Piece|_], Cell, Cell, Piece).
holding([_|Pieces], Here, Cell, Piece) :- Next is Here + 1, holding(Pieces, Next, Cell, Piece).

%% set(+Board, +Cells, +Piece, -Next) is semidet.
%
%  Next has Piece on Cells, a cell or a list of them, whatever stood there.
set(Board, Cells, Piece, Next) :-
    (   integer(Cells) -> Sorted = [Cells]
    ;   atom(Cells), Cells \== [] -> type_error(cell, Cells)
    ;   sort(Cells, Sorted)
    ),
    replaced(Sorted, 1, Board, Piece, Next).

replaced([], _, Board, _, Board).
replaced([Cell|Cells], Here, Board, Piece, Next) :-
    Kept is Cell - Here,
    Kept >= 0,
    copied(Kept, Board, [_|Rest], Next, [Piece|Later]),
    After is Cell + 1,
    replaced(Cells, After, Rest, Piece, Later).

copied(Count, From, Rest, To, Hole) :-
    (   Count >= 8
    ->  From = [A,B,C,D,E,F,G,H|Froms], To = [A,B,C,D,E,F,G,H|Tos], Left is Count - 8, copied(Left, Froms, Rest, Tos, Hole)
    ;   Count > 0 -> From = [A|Froms], To = [A|Tos], Left is Count - 1, copied(Left, Froms, Rest, Tos, Hole)
    ;   Rest = From, Hole = To
    ).

%% count(+Board, ?Piece, -Count) is det.
%
%  Count cells hold Piece, or something that matches it.
count(Board, Piece, Count) :-
    findall(one, member(Piece, Board), Ones),
    length(Ones, Found),
    Count = Found.

%% cell_name(?Cell, ?Name) is nondet.
%
%  Name is what players call Cell: a1 is the bottom left.
cell_name(Cell, Name) :-
    board_size(_, Rows),
    (   atom(Name)
    ->  atom_codes(Name, [Letter, Digit|Digits]),
        forall(member(Code, [Digit|Digits]), between(0'0, 0'9, Code)),
        number_codes(Number, [Digit|Digits]),
        Column is Letter - 0'a + 1, Row is Rows + 1 - Number,
        cell_at(Column, Row, Cell)
    ;   cell_at(Column, Row, Cell),
        Letter is Column - 1 + 0'a, Number is Rows + 1 - Row,
        number_codes(Number, Digits),
        atom_codes(Name, [Letter|Digits])
    ).

%% direction(?Way) is nondet.
%
%  The eight ways from a square, or the six from a hexagon.
direction(Way) :- bb_get('$tiling', Tiling), way(Way, Kind), ( Tiling == hexagons -> Kind \== rising ; true ).

way(1-0, straight).    way(1-1, falling).      way(0-1, straight).     way(-1-1, rising).
way(-1-0, straight).   way(-1-(-1), falling).  way(0-(-1), straight).  way(1-(-1), rising).

%% step(?Cell, ?Way, ?Next) is nondet.
%
%  Next is one Way from Cell, on the board. Way may be any leap, such as 1-2. Unbound, it is each direction/1.
step(Cell, Way, Next) :-
    board_size(Columns, Rows),
    cell_at(Column, Row, Cell),
    must_be_way(Way),
    (   ground(Way) -> true ; direction(Way) ),
    Way = Right-Down,
    Column + Right >= 1, Column + Right =< Columns, Row + Down >= 1, Row + Down =< Rows,
    Next is Cell + Down * Columns + Right.

must_be_way(Way) :- ( Way \= _-_ -> type_error('Right-Down', Way) ; true ).

%% run(+Board, +Cell, ?Way, +Piece, -Cells, ?Beyond) is nondet.
%
%  Going Way from Cell, Cells are those that hold Piece without a break, nearest
%  first, and perhaps none. Beyond is what comes after them, or `edge`.
run(Board, Cell, Way, Piece, Cells, Beyond) :-
    bb_get('$board_size', Columns-Rows),
    West is (Cell - 1) mod Columns, East is Columns - 1 - West,
    North is (Cell - 1) // Columns, South is Rows - 1 - North,
    (   nonvar(Way), Way = Right-Down, integer(Right), integer(Down)
    ->  room(Right, West, East, Across), room(Down, North, South, Along),
        Room is min(Across, Along), Room < 99,
        Stride is Down * Columns + Right
    ;   must_be_way(Way),
        bb_get('$tiling', Tiling),
        ray(Way, Tiling, Columns, West, East, North, South, Stride, Room)
    ),
    running(Room, Cell, Stride, [_|Board], Piece, Cells, Beyond).

% How many such steps fit, with Before and After cells to either side. Standing still has no limit.
room(Step, Before, After, Room) :-
    (   Step > 0 -> Room is After // Step ; Step < 0 -> Room is Before // -Step ; Room = 99 ).

% The same for each direction/1, spelt out because captures and flips spend most of their time here.
ray(1-0,     _,       _, _, E, _, _, 1,      E).
ray(1-1,     _,       C, _, E, _, S, Stride, Room) :- Stride is C + 1, Room is min(E, S).
ray(0-1,     _,       C, _, _, _, S, C,      S).
ray(-1-1,    squares, C, W, _, _, S, Stride, Room) :- Stride is C - 1, Room is min(W, S).
ray(-1-0,    _,       _, W, _, _, _, -1,     W).
ray(-1-(-1), _,       C, W, _, N, _, Stride, Room) :- Stride is -1 - C, Room is min(W, N).
ray(0-(-1),  _,       C, _, _, N, _, Stride, N)    :- Stride is -C.
ray(1-(-1),  squares, C, _, E, N, _, Stride, Room) :- Stride is 1 - C, Room is min(E, N).

running(Room, From, Stride, Board, Piece, Cells, Beyond) :-
    (   Room > 0
    ->  Cell is From + Stride,
        '$skip_max_list'(_, Cell, Board, Rest),
        Rest = [Found|_],
        (   Found == Piece
        ->  Cells = [Cell|More], Left is Room - 1, running(Left, Cell, Stride, Board, Piece, More, Beyond)
        ;   Beyond = Found, Cells = []
        )
    ;   Beyond = edge, Cells = []
    ).

%% neighbour(?Cell, ?Other) is nondet.
%
%  A game_line/2 joins the two. In a game without lines, they share a side.
neighbour(Cell, Other) :-
    bb_get('$board_lines', Lines),
    (   Lines = [_|_] -> ( var(Cell) -> true ; integer(Cell) ), at(Lines, Cell, Others), member(Other, Others)
    ;   bb_get('$tiling', Tiling),
        cell_at(_, _, Cell),
        way(Way, Kind),
        ( Kind == straight -> true ; Kind-Tiling == falling-hexagons ),
        step(Cell, Way, Other)
    ).

%% on_edge(?Edge, ?Cell) is nondet.
on_edge(top, Cell)    :- cell_at(_, 1, Cell).
on_edge(bottom, Cell) :- board_size(_, Rows), cell_at(_, Rows, Cell).
on_edge(left, Cell)   :- cell_at(1, _, Cell).
on_edge(right, Cell)  :- board_size(Columns, _), cell_at(Columns, _, Cell).

%% group(+Board, +Cell, -Cells) is semidet.
%
%  Cells, in order, are all that hold the same as Cell and are joined to it by such neighbours.
group(Board, Cell, Cells) :-
    at(Board, Cell, Piece),
    flood([Cell], Board, Piece, Reached),
    sort(Reached, Cells).

%% groups(+Board, +Adjacency, -Groups) is det.
%
%  Groups has Piece-Cells for each group, empty ones too, in the order of their first cells.
%  Adjacency is `sides`, as for group/3, or `corners`, for a step in any direction.
groups(Board, Adjacency, Groups) :-
    (   ( Adjacency == sides ; Adjacency == corners ) -> true ; domain_error(adjacency, Adjacency) ),
    same_length(Board, Seen),
    groups_from(Board, Seen, 1, Board-Seen, Adjacency, Found),
    Groups = Found.

groups_from([], [], _, _, _, []).
groups_from([Piece|Pieces], [Mark|Marks], Cell, Board-Seen, Adjacency, Groups0) :-
    (   var(Mark)
    ->  flood([Cell], Board, Piece, Adjacency, Seen, Reached), sort(Reached, Cells), Groups0 = [Piece-Cells|Groups]
    ;   Groups0 = Groups
    ),
    Next is Cell + 1,
    groups_from(Pieces, Marks, Next, Board-Seen, Adjacency, Groups).

%% connected(+Board, +Piece, +From, +To) is semidet.
%
%  A chain of neighbours that hold Piece joins From and To, each an edge or a cell.
connected(Board, Piece, From, To) :-
    findall(Cell, place_of(From, Cell), Starts),
    findall(Cell, ( place_of(To, Cell), at(Board, Cell, Piece) ), [End|Ends]),
    flood(Starts, Board, Piece, Reached),
    member(Cell, [End|Ends]),
    memberchk(Cell, Reached),
    !.

place_of(Place, Cell) :-
    (   integer(Place) -> Cell = Place
    ;   memberchk(Place, [top, bottom, left, right]) -> on_edge(Place, Cell)
    ;   domain_error(edge, Place)
    ).

% Seen has a variable for each cell, which is bound when the cell is reached.
flood(Starts, Board, Piece, Reached) :-
    length(Board, Cells),
    length(Seen, Cells),
    flood(Starts, Board, Piece, sides, Seen, Reached).

flood([], _, _, _, _, []).
flood([Cell|Cells], Board, Piece, Adjacency, Seen, Reached0) :-
    (   at(Board, Cell, Piece), at(Seen, Cell, Mark), var(Mark)
    ->  Mark = seen,
        Reached0 = [Cell|Reached],
        findall(Other, adjacent(Adjacency, Cell, Other), Pending, Cells)
    ;   Reached0 = Reached, Pending = Cells
    ),
    flood(Pending, Board, Piece, Adjacency, Seen, Reached).

adjacent(sides, Cell, Other)   :- neighbour(Cell, Other).
adjacent(corners, Cell, Other) :- step(Cell, _, Other).
