/*  Three men's morris: moves of two kinds, and marks that leave their cells.
    Positions can recur, and the third time is a draw.
*/

game_title(en, "Three men's morris").
game_title(es, "Tres en raya móvil").

game_rules(en, "Place three marks each, then take turns to slide one to the next cell along a line, diagonals included. Three in a row wins.").
game_rules(es, "Colocad tres marcas cada uno y luego deslizad una por turno a la casilla vecina de una línea, diagonales incluidas. Gana quien alinee tres.").

game_picture([b2, a3, b1], [c1, b3, a2]).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, Move, Next) :-
    (   free_cells(Board, 0, Free), Free > 3
    ->  place(Board, Move, Player, Next)
    ;   Move = slide(From, To),
        place(Lifted, From, Player, Board),     % place/4 run backwards lifts a mark
        neighbours(From, Cells),
        place(Lifted, To, Player, Next),
        memberchk(To, Cells)
    ).

free_cells([], Free, Free).
free_cells([Cell|Cells], Free0, Free) :-
    (   Cell == empty -> Free1 is Free0 + 1 ; Free1 = Free0 ),
    free_cells(Cells, Free1, Free).

neighbours(1, [2,4,5]).  neighbours(2, [1,3,5]).            neighbours(3, [2,5,6]).
neighbours(4, [1,5,7]).  neighbours(5, [1,2,3,4,6,7,8,9]).  neighbours(6, [3,5,9]).
neighbours(7, [4,5,8]).  neighbours(8, [5,7,9]).            neighbours(9, [5,6,8]).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- line_of_three(Board, Player, Player, Player).
