/*  Pig, the simplest game of dice. The board is three numbers: X's points, those
    at stake in this turn, and O's. The state is `rolling` while the die is in
    the air, and otherwise `choosing`.
*/

game_title(en, "Pig").
game_title(es, "El cerdo").
game_title(vi, "Xúc xắc con heo").

game_rules(en, "Roll the die as often as you dare. Each roll adds to the stake in the middle, but a 1 loses the stake and ends your turn. Hold to add the stake to your points. The first to 100 wins.").
game_rules(es, "Tira el dado tantas veces como te atrevas. Cada tirada se suma a la apuesta del centro, pero un 1 la pierde y termina tu turno. Plántate para sumarla a tus puntos. Gana quien llega primero a 100.").
game_rules(vi, "Gieo xúc xắc bao nhiêu lần tùy bạn. Mỗi lần cộng vào điểm tạm ở giữa, nhưng ra 1 thì mất điểm tạm và hết lượt. Dừng để cộng điểm tạm vào điểm của bạn. Ai tới 100 trước thì thắng.").

game_picture([a1=62, b1=14], [c1=71]).
game_shelf(dice).

size(3, 1).
game_edge(left, cross).
game_edge(right, nought).

%% game_piece(-Piece, -Shape, -Colour) is nondet.
game_piece(Points, text(Points), grey) :- between(0, 105, Points).

game_start(a1, 0).  game_start(b1, 0).  game_start(c1, 0).
game_state(choosing).

purse(cross, 1).
purse(nought, 3).

%% game_chance(+Board, +State, -Outcome, -Weight) is nondet.
game_chance(_, rolling, die(Pips), 1) :- between(1, 6, Pips).

%% game_move(+Board, +State, +Player, ?Move, -Next, -NextState) is nondet.
game_move(Board, choosing, Player, roll, Board, rolling) :-
    total(Board, Player, Total), Total < 100.
game_move(Board, choosing, Player, hold, Next, choosing) :-
    at(Board, 2, Stake), Stake > 0, total(Board, Player, Total),
    purse(Player, Purse), set(Board, Purse, Total, Banked), set(Banked, 2, 0, Next).
game_move(Board, rolling, _, die(Pips), Next, choosing) :-
    at(Board, 2, Stake0), ( Pips =:= 1 -> Stake = 0 ; Stake is Stake0 + Pips ), set(Board, 2, Stake, Next).

total(Board, Player, Total) :- game_score(Board, _, Player, Points), at(Board, 2, Stake), Total is Points + Stake.

%% game_again(+Board, +State, +Player) is semidet.
game_again(_, rolling, _).
game_again(Board, choosing, _) :- \+ at(Board, 2, 0).

%% game_score(+Board, +State, +Player, -Score) is det.
game_score(Board, _, Player, Points) :- purse(Player, Purse), at(Board, Purse, Points).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, State, Mover, Mover) :- game_score(Board, State, Mover, Points), Points >= 100.

%% game_highlight(+Board, +State, -Cell, -Colour) is nondet.
game_highlight(_, _, Purse, Player) :- purse(Player, Purse).

game_text(roll, en, "Roll").  game_text(roll, es, "Tirar").      game_text(roll, vi, "Gieo").
game_text(hold, en, "Hold").  game_text(hold, es, "Plantarse").  game_text(hold, vi, "Dừng").

game_example("roll die:6 roll die:3 hold roll die:1 roll", ongoing).
game_example("roll hold", illegal).
game_example("hold", illegal).
