/*  EinStein würfelt nicht, by Ingo Althöfer. Chance first deals the cubes, and
    then rolls before each move. The state is `dealing`, `rolling` or rolled(Pips).
*/

game_title(en, "EinStein würfelt nicht").
game_title(es, "EinStein würfelt nicht").
game_title(vi, "EinStein würfelt nicht").
game_title(en, "EWN").

game_rules(en, "The die says which of your cubes moves. If that one is gone, move the next higher or the next lower. A cube goes one square towards the far corner, straight or diagonally, and takes whatever stands there, even your own. Reach that corner, or take every opposing cube, to win.").
game_rules(es, "El dado indica cuál de tus cubos se mueve. Si ya no está, mueve el siguiente mayor o el siguiente menor. Un cubo avanza una casilla hacia la esquina opuesta, recto o en diagonal, y captura lo que haya allí, aunque sea tuyo. Gana quien llega a esa esquina o captura todos los cubos rivales.").
game_rules(vi, "Xúc xắc cho biết quân nào của bạn được đi. Nếu quân đó không còn, đi quân có số lớn hơn hoặc nhỏ hơn gần nhất. Quân đi một ô về góc đối diện, thẳng hoặc chéo, và ăn bất kỳ quân nào ở đó, kể cả quân mình. Tới góc đó, hoặc ăn hết quân đối phương, là thắng.").

game_picture([a1=cube(cross, 2), b1=cube(cross, 6), a2=cube(cross, 1), c2=cube(cross, 4), b3=cube(cross, 5)],
             [e5=cube(nought, 3), d5=cube(nought, 1), e4=cube(nought, 6), d3=cube(nought, 2), c5=cube(nought, 4)]).
game_shelf(dice).

game_side(cross,  en, "Blue").    game_side(cross,  es, "Azul").     game_side(cross,  vi, "Xanh").
game_side(nought, en, "Orange").  game_side(nought, es, "Naranja").  game_side(nought, vi, "Cam").

size(5, 5).
game_cell([a1, e5], dark).

%% game_piece(-Piece, -Shape, -Colour) is nondet.
game_piece(cube(Player, Number), tile(Number), Player) :- other(Player, _), between(1, 6, Number).

% camp(Player, Cells, Ways, Goal)
camp(cross,  [21, 22, 23, 16, 17, 11], [1-0, 1-(-1), 0-(-1)], 5).
camp(nought, [5, 4, 3, 10, 9, 15],     [-1-0, -1-1, 0-1],     21).

game_state(dealing).

%% game_chance(+Board, +State, -Outcome, -Weight) is nondet.
game_chance(_, rolling, die(Pips), 1) :- between(1, 6, Pips).
game_chance(Board, dealing, put(Cell, Cube), 1) :-
    once(undealt(Board, Player, Cell)),
    between(1, 6, Number), Cube = cube(Player, Number), \+ memberchk(Cube, Board).

undealt(Board, Player, Cell) :- between(1, 6, Place), camp(Player, Cells, _, _), nth1(Place, Cells, Cell), at(Board, Cell, empty).

%% game_move(+Board, +State, +Player, ?Move, -Next, -NextState) is nondet.
game_move(Board, dealing, _, put(Cell, Cube), Next, State) :-
    set(Board, Cell, Cube, Next), ( undealt(Next, _, _) -> State = dealing ; State = rolling ).
game_move(Board, rolling, _, die(Pips), Board, rolled(Pips)).
game_move(Board, rolled(Pips), Player, slide(From, To), Next, rolling) :-
    movable(Board, Player, Pips, Cube), at(Board, From, Cube),
    camp(Player, _, Ways, _), member(Way, Ways), step(From, Way, To),
    set(Board, From, empty, Lifted), set(Lifted, To, Cube, Next).

movable(Board, Player, Pips, Cube) :-
    between(1, 6, Number), Number =:= Pips,
    (   memberchk(cube(Player, Number), Board) -> Cube = cube(Player, Number)
    ;   member(Way, [-1, 1]), nearest(Board, Player, Number, Way, Cube)
    ).

nearest(Board, Player, Number, Way, Cube) :-
    Next is Number + Way, between(1, 6, Next),
    (   memberchk(cube(Player, Next), Board) -> Cube = cube(Player, Next) ; nearest(Board, Player, Next, Way, Cube) ).

game_again(_, rolled(_), _).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, rolling, Mover, Mover) :-
    (   camp(Mover, _, _, Goal), at(Board, Goal, cube(Mover, _))
    ;   other(Mover, Opponent), \+ memberchk(cube(Opponent, _), Board)
    ).

game_example("a1=cube:cross:1 e5=cube:nought:1 b1=cube:cross:1", illegal).
game_example("a1=cube:cross:1 e5=cube:nought:1 b1=cube:cross:2 d5=cube:nought:2 c1=cube:cross:3 c5=cube:nought:3 a2=cube:cross:4 e4=cube:nought:4 b2=cube:cross:5 d4=cube:nought:5 a3=cube:cross:6 e3=cube:nought:6 die:5 b2-c3 die:6 e3-e2 die:5 c3-d4 die:6 e2-e1 die:5 d4-e5", cross).
