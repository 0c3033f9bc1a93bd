/*  Vanishing tic-tac-toe: a state beside the board. It lists the cells of the
    marks, oldest first. The players take turns, so with six marks on the board
    the oldest is the mover's.
*/

game_title(en, "Vanishing").
game_title(es, "Marcas fugaces").
game_title(vi, "Quân biến mất").
game_title(en, "Infinite tic-tac-toe").

game_rules(en, "Each player keeps three marks: placing a fourth removes your oldest. Three in a row wins, if the line still stands after that.").
game_rules(es, "Cada jugador conserva tres marcas: al poner la cuarta desaparece la más antigua. Gana quien alinee tres, si la línea sigue en pie después.").
game_rules(vi, "Mỗi bên giữ ba quân: đặt quân thứ tư thì quân cũ nhất biến mất. Ba quân liền là thắng, nếu sau đó hàng vẫn còn.").

game_picture([a2, b2, c3], [a1, c2, b3]).
game_shelf(tic_tac_toe).

game_state([]).

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(Board, Marks0, Player, Cell, Next, Marks) :-
    place(Board, Cell, Player, Placed),
    (   Marks0 = [Oldest, _, _, _, _, _]
    ->  Marks0 = [_|Kept], set(Placed, Oldest, empty, Next)
    ;   Kept = Marks0, Next = Placed
    ),
    append(Kept, [Cell], Marks).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- line_of_three(Board, Player, Player, Player).

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(_, [_, _, _, _, _, _], _, vanishes).

game_text(vanishes, en, "Your oldest mark will vanish").
game_text(vanishes, es, "Tu marca más antigua desaparecerá").
game_text(vanishes, vi, "Quân cũ nhất của bạn sẽ biến mất").
