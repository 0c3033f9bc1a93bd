/*  Kalah. A cell holds its number of seeds. South's pits are b1 to g1 and its
    store is h1; North's are g2 to b2 and a2. The state tells whether the last
    seed fell into the mover's store.
*/

game_title(en, "Kalah").
game_title(es, "Kalah").
game_title(vi, "Kalah").
game_title(en, "Mancala").

game_rules(en, "Take the seeds of one of your pits, and sow them one by one anticlockwise, into your store too. If the last falls there, move again. If it falls into an empty pit of yours, it takes the seeds opposite, if there are any. When one side is empty, the other stores what it has left. The fuller store wins.").
game_rules(es, "Toma las semillas de uno de tus hoyos y siémbralas una a una en sentido antihorario, también en tu granero. Si la última cae allí, repites. Si cae en un hoyo tuyo vacío, captura las semillas de enfrente, si las hay. Cuando un lado se vacía, el otro guarda las que le quedan. Gana el granero más lleno.").
game_rules(vi, "Bốc hạt trong một ô của bạn rồi rải từng hạt ngược chiều kim đồng hồ, kể cả vào kho của bạn. Hạt cuối rơi vào kho thì được đi tiếp. Rơi vào ô trống của bạn thì ăn các hạt ở ô đối diện, nếu có. Khi một bên hết hạt, bên kia thu số còn lại. Kho nhiều hơn thì thắng.").

game_picture([b1=4, c1=4, d1=0, e1=5, f1=5, g1=5, h1=1], [a2=0, b2=4, c2=4, d2=4, e2=4, f2=4, g2=4]).
game_shelf(classics).

game_side(cross,  en, "South").  game_side(cross,  es, "Sur").    game_side(cross,  vi, "Nam").
game_side(nought, en, "North").  game_side(nought, es, "Norte").  game_side(nought, vi, "Bắc").

game_option(seeds, 4, 3, 6).

size(8, 2).
game_cell([b1, c1, d1, e1, f1, g1, b2, c2, d2, e2, f2, g2], pit).
game_cell([a2, h1], store).
game_cell([a1, h2], missing).
game_edge(bottom, cross).
game_edge(top, nought).

%% game_piece(-Piece, -Shape, -Colour) is nondet.
game_piece(Seeds, pile(Seeds), green) :- option_value(seeds, Each), All is 12 * Each, between(0, All, Seeds).

% side(Player, Pits, Store), in the order of sowing.
side(cross,  [10, 11, 12, 13, 14, 15], 16).
side(nought, [7, 6, 5, 4, 3, 2], 1).

%% game_start(-Cell, -Piece) is nondet.
game_start(Pit, Seeds) :- option_value(seeds, Seeds), side(_, Pits, _), member(Pit, Pits).
game_start(Store, 0)   :- side(_, _, Store).

game_state(done).

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(Board, _, Player, Pit, Next, State) :-
    side(Player, Pits, Store), member(Pit, Pits), at(Board, Pit, Seeds), Seeds > 0,
    set(Board, Pit, 0, Lifted), sow(Seeds, Player, Pit, Lifted, Last, Sown),
    ( Last =:= Store -> State = again ; State = done ),
    Opposite is (Last + 7) mod 16 + 1,
    (   memberchk(Last, Pits), at(Sown, Last, 1), \+ at(Sown, Opposite, 0)
    ->  gather([Last, Opposite], Store, Sown, Reaped)
    ;   Reaped = Sown
    ),
    (   other(Bare, Full), is_bare(Reaped, Bare)
    ->  side(Full, Left, Own), gather(Left, Own, Reaped, Next)
    ;   Next = Reaped
    ).

sow(Seeds, Player, Cell, Board, Last, Next) :-
    (   Seeds =:= 0 -> Last = Cell, Next = Board
    ;   following(Player, Cell, Hole), add(Board, Hole, 1, Sown), Left is Seeds - 1,
        sow(Left, Player, Hole, Sown, Last, Next)
    ).

following(Player, Cell, Next) :-
    other(Player, Opponent), side(Player, [First|Own], Store), side(Opponent, Others, _),
    append([[First|Own], [Store|Others], [First]], Round), once(nextto(Cell, Next, Round)).

add(Board, Cell, Seeds, Next) :- at(Board, Cell, Old), New is Old + Seeds, set(Board, Cell, New, Next).

gather(Pits, Store, Board, Next) :-
    maplist(at(Board), Pits, Counts), sum_list(Counts, Seeds), set(Board, Pits, 0, Emptied), add(Emptied, Store, Seeds, Next).

is_bare(Board, Player) :- side(Player, Pits, _), \+ ( member(Pit, Pits), \+ at(Board, Pit, 0) ).

game_again(_, again, _).

%% game_score(+Board, +State, +Player, -Score) is det.
game_score(Board, _, Player, Seeds) :- side(Player, _, Store), at(Board, Store, Seeds).

%% game_stuck(+Board, +State, +Player, -Winner) is semidet.
game_stuck(Board, State, _, Winner) :-
    other(Winner, Loser), game_score(Board, State, Winner, More), game_score(Board, State, Loser, Fewer), More > Fewer.

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(_, again, _, again).

game_text(seeds, en, "Seeds").  game_text(seeds, es, "Semillas").  game_text(seeds, vi, "Số hạt").
game_text(again, en, "The last seed fell into the store: move again").
game_text(again, es, "La última semilla cayó en el granero: se repite").
game_text(again, vi, "Hạt cuối rơi vào kho: được đi tiếp").

game_example("d1 g1 g2", ongoing).
game_example("b1 c1", illegal).
