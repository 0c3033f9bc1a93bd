/*  Misère: classic tic-tac-toe turned around. A player wins through the
    opponent's marks, which is why win/2 is asked about both players.
*/

game_title(en, "Misère").
game_title(es, "Tres en raya inverso").
game_title(vi, "Tic-tac-toe ngược").
game_title(en, "Misère tic-tac-toe").

game_rules(en, "Three in a row loses. Make your opponent complete a line.").
game_rules(es, "Quien alinea tres pierde. Obliga a tu rival a completar una línea.").
game_rules(vi, "Ba quân liền là thua. Hãy buộc đối phương tạo thành hàng.").

game_picture([b2, a3, c2], [a1, b1, c1]).
game_shelf(tic_tac_toe).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :-
    other(Player, Loser),
    line_of_three(Board, Loser, Loser, Loser).
