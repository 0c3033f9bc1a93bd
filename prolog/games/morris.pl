/*  Three men's morris: moves of two kinds, and marks that leave their cells.
    Positions can recur, and the third time is a draw.
*/

game_title(en, "Three men's morris").
game_title(es, "Tres en raya móvil").
game_title(vi, "Cờ ba quân").

game_rules(en, "Place three marks each, then take turns to slide one to the next cell along a line, diagonals included. Three in a row wins.").
game_rules(es, "Colocad tres marcas cada uno y luego deslizad una por turno a la casilla vecina de una línea, diagonales incluidas. Gana quien alinee tres.").
game_rules(vi, "Mỗi bên đặt ba quân, rồi lần lượt đi một quân sang ô kề theo đường kẻ, kể cả đường chéo. Ba quân liền là thắng.").

game_picture([b2, a3, b1], [c1, b3, a2]).
game_shelf(tic_tac_toe).

game_grid(points).

game_line(a3, b3).  game_line(b3, c3).  game_line(a3, a2).  game_line(a2, a1).
game_line(a2, b2).  game_line(b2, c2).  game_line(b3, b2).  game_line(b2, b1).
game_line(a1, b1).  game_line(b1, c1).  game_line(c3, c2).  game_line(c2, c1).
game_line(a3, b2).  game_line(b2, c1).  game_line(c3, b2).  game_line(b2, a1).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, Move, Next) :-
    (   is_placing(Board)
    ->  place(Board, Move, Player, Next)
    ;   Move = slide(From, To),
        place(Lifted, From, Player, Board),     % place/4 run backwards lifts a mark
        neighbour(From, To),
        at(Board, To, empty),
        set(Lifted, To, Player, Next)
    ).

is_placing(Board) :- count(Board, empty, Free), Free > 3.

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- line_of_three(Board, Player, Player, Player).

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(Board, _, _, Text) :- ( is_placing(Board) -> Text = place ; Text = slide ).

game_text(place, en, "Place a mark").
game_text(place, es, "Pon una marca").
game_text(place, vi, "Đặt một quân").
game_text(slide, en, "Slide a mark along a line").
game_text(slide, es, "Desliza una marca por una línea").
game_text(slide, vi, "Đi một quân theo đường kẻ").
