/*  A game as a search sees it, whatever its rules.

    A position is position(Board, Player, Memory, Past). Player is to move.
    Past lists the keys of the positions that it would be a draw to reach. Where
    a repetition loses or is illegal, it is history(Keys), with this position's first.

    Memory is `unused` where the board tells everything and the players take
    turns. Otherwise it is after(Mover, State, Hook): who moved last, what the
    rules keep beside the board, and which predicate of theirs lists the moves.
*/

:- module(position,
          [successor/3, successors/2, promising_move/4, moves_again/1, result/2, declared_winner/2,
           wins_at_once/1, guess/2, chances/2, position_key/2, empty_cells/2,
           by_chance/2, average/2, '$repetition_key'/2, '$has_come'/2, '$outcomes'/3]).

%% successor(+Position, -Move, -Next) is nondet.
successor(position(Board, Player, Memory0, Past0), Move, position(Next, Then, Memory, Past)) :-
    (   Memory0 == unused
    ->  Memory = unused, Past = Past0, other(Player, Then), move(Board, Player, Move, Next)
    ;   Memory0 = after(_, State0, Hook),
        Memory = after(Player, State, Hook),
        move_by(Hook, Board, State0, Player, Move, Next, State),
        (   game_again(Next, State, Player) -> Then = Player ; other(Player, Then) ),
        (   Past0 = history(Keys0)
        ->  Past = history(Keys), history_after(Keys0, Board, position(Next, Then, Memory, []), Keys)
        ;   Past = Past0
        )
    ).

% Fails if the move from Board to Position is an illegal repetition.
history_after(Keys0, Board, Position, Keys) :-
    bb_get('$repetition', Times-Result),
    (   Result == illegal, arg(1, Position, Next), Next == Board -> Keys = Keys0
    ;   '$repetition_key'(Position, Key),
        Keys = [Key|Keys0],
        \+ ( Result == illegal, '$has_come'(Times, Keys) )
    ).

%% '$has_come'(+Times, +Keys) is semidet.
%
%  The first of Keys is there so many times.
'$has_come'(Times, [Key|Keys]) :-
    memberchk(Key, Keys),
    findall(again, member(Key, Keys), Earlier),
    length(Earlier, Count),
    Count >= Times - 1.

move_by(move, Board, State, Player, Move, Next, State) :- move(Board, Player, Move, Next).
move_by(move_after, Board, Previous, Player, Move, Next, Move) :- move_after(Previous, Board, Player, Move, Next).
move_by(game_move, Board, State0, Player, Move, Next, State) :- game_move(Board, State0, Player, Move, Next, State).
move_by(game_chance, Board, State0, Player, Move, Next, State) :-
    (   '$outcomes'(Board, State0, Outcomes)
    ->  member(Move-_, Outcomes),
        ( game_move(Board, State0, Player, Move, Next, State) -> true ; throw('$unplayed'(Move)) )
    ;   game_move(Board, State0, Player, Move, Next, State)
    ).

%% '$outcomes'(+Board, +State, -Outcomes) is semidet.
%
%  Each outcome once, with the sum of its weights. Fails where a player chooses.
'$outcomes'(Board, State, Outcomes) :-
    findall(Outcome-Weight, ( game_chance(Board, State, Outcome, Weight), must_be_weight(Weight) ), [Pair|Pairs]),
    keysort([Pair|Pairs], Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Outcome-Sum, ( member(Outcome-Weights, Groups), sum_list(Weights, Sum) ), Outcomes).

%% by_chance(+Position, -Outcomes) is semidet.
%
%  Chance makes the next move. Outcomes has a pair Weight-Next for each that it can make.
by_chance(Position, Outcomes) :-
    Position = position(Board, _, after(_, State, game_chance), _),
    '$outcomes'(Board, State, Weights),
    findall(Weight-Next, ( member(Move-Weight, Weights), successor(Position, Move, Next) ), Outcomes).

%% average(+Pairs, -Score) is det.
%
%  Pairs are Weight-Score. Score is the guess whose chance of winning is the mean of theirs.
average(Pairs, Score) :-
    foldl(add_chance, Pairs, 0-0, Total-Won),
    Score is round(200 * log(Won / (Total - Won))).

% 200 more multiplies the odds by e, as in src/eval/evaluator.rs.
add_chance(Weight-Score, Total0-Won0, Total-Won) :-
    Total is Total0 + Weight,
    Won is Won0 + Weight / (1 + exp(max(-12, min(12, -Score / 200)))).

%% moves_again(+Position) is semidet.
%
%  The player to move also made the last move.
moves_again(position(_, Player, after(Player, _, _), _)).

%% successors(+Position, -Nexts) is semidet.
%
%  On a small board the busiest cells come first, which lets alpha-beta prune
%  more. On a large board it fails once time is up.
successors(Position, Nexts) :-
    (   cell_ranks(Ranks)
    ->  findall(Ranked, ranked_successor(Position, Ranks, Ranked), Pairs),
        keysort(Pairs, Sorted),
        values(Sorted, Nexts)
    ;   is_small(Position) -> findall(Next, successor(Position, _, Next), Nexts)
    ;   findall(Next, ( successor(Position, _, Next), ( time_is_up -> ! ; true ) ), Nexts), \+ time_is_up
    ).

ranked_successor(Position, Ranks, Rank-Next) :-
    successor(Position, Move, Next),
    (   integer(Move), arg(Move, Ranks, Found) -> Rank = Found ; Rank = 0 ).

% Several times as fast as pairs_values/2.
values([], []).
values([_-Value|Pairs], [Value|Values]) :- values(Pairs, Values).

is_small(position(Board, _, _, _)) :- '$skip_max_list'(_, 30, Board, []).

%% promising_move(+Position, -Move, -Next, -Promise) is nondet.
%
%  As successor/3. Promise, from 0 to 300000, says how early Move should be tried.
%  Past the thousandth move, it gives no more once time is up.
promising_move(Position, Move, Next, Promise) :-
    Position = position(Board, Player, _, _),
    cell_promises(Board, Player, Promises),
    call_nth(successor(Position, Move, Next), Number),
    (   Number > 1000, time_is_up -> ! ; true ),
    (   integer(Move) -> Cell = Move ; Move = slide(_, Cell) -> true ; Move = put(Cell, _) -> true ; Cell = none ),
    (   memberchk(Cell-Sum, Promises) -> Promise is min(Sum, 300000) ; Promise = 0 ).

%% result(+Position, -Result) is semidet.
%
%  The game is over, and the player to move has `won` or `lost`, or it is a
%  `draw`. The player who has just moved is asked about first.
result(Position, Result) :-
    Position = position(Board, Player, Memory, Past),
    (   declared_winner(Position, Winner) -> seen_by(Player, Winner, Result)
    ;   draw(Board) -> Result = draw
    ;   \+ successor(Position, _, _) -> stuck(Position, Result)
    ;   Past = [_|_] -> '$repetition_key'(Position, Key), memberchk(Key, Past), Result = draw
    ;   Past = history(Keys), bb_get('$repetition', Times-loss), '$has_come'(Times, Keys)
    ->  Memory = after(Mover, _, _), other(Mover, Winner), seen_by(Player, Winner, Result)
    ).

stuck(position(Board, Player, Memory, _), Result) :-
    (   Memory = after(_, State, _), game_stuck(Board, State, Player, Winner)
    ->  seen_by(Player, Winner, Result)
    ;   Result = draw
    ).

seen_by(Player, Winner, Result) :-
    (   Winner == Player -> Result = won
    ;   Winner == draw -> Result = draw
    ;   ground(Winner), other(Player, Winner) -> Result = lost
    ;   must_be_winner(Winner)
    ).

%% declared_winner(+Position, -Winner) is nondet.
%
%  What game_result/4 and win/2 say. The first answer counts.
declared_winner(position(Board, Player, Memory, _), Winner) :-
    (   Memory == unused -> other(Player, Mover), ( win(Board, Mover), Winner = Mover ; win(Board, Player), Winner = Player )
    ;   Memory = after(Mover, State, _),
        (   game_result(Board, State, Mover, Winner)
        ;   ( Winner = Mover ; other(Mover, Winner) ), win(Board, Winner)
        )
    ).

%% wins_at_once(+Position) is semidet.
%
%  The player to move has a winning move. On a large board this takes long
%  enough that it must heed the clock, and it fails once time is up.
wins_at_once(Position) :-
    (   Position = position(Board, Player, unused, _), is_small(Position)
    ->  move(Board, Player, _, Next), win(Next, Player)
    ;   \+ by_chance(Position, _),
        successor(Position, _, Next),
        (   time_is_up -> !, fail ; is_won_by_mover(Next) )
    ),
    !.

is_won_by_mover(Position) :-
    Position = position(Board, Player, Memory, _),
    (   Memory == unused -> other(Player, Mover), win(Board, Mover)
    ;   Memory = after(Mover, State, _),
        (   game_result(Board, State, Mover, Winner) -> Winner == Mover
        ;   win(Board, Mover) -> true
        ;   bb_get('$has_stuck', true), result(Position, Result), seen_by(Player, Mover, Result)
        )
    ).

%% guess(+Position, -Score) is det.
%
%  The game's evaluate/3 as an integer from -500000 to 500000.
guess(position(Board, Player, Memory, _), Score) :-
    (   findall(Guess, once(estimate(Memory, Board, Player, Guess)), [Number])
    ->  must_be_score(Number),
        Score is round(max(-500000, min(500000, Number)))
    ;   throw('$failed')
    ).

% A game with scores and no evaluation of its own is judged by the lead too.
estimate(Memory, Board, Player, Guess) :-
    evaluate(Board, Player, Value),
    (   Memory = after(_, State, _), bb_get('$by_scores', true), other(Player, Opponent),
        game_score(Board, State, Player, Own), game_score(Board, State, Opponent, Others)
    ->  Guess is Value + 100 * (Own - Others)
    ;   Guess = Value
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
%  Key is a plain board as a number in base 3, and any other position as a hash.
%  It wraps around a prime, because Scryer never frees a big integer.
position_key(position(Board, Player, Memory, Past), Key) :-
    digit(Player, Side),
    (   Past = history(Keys) -> foldl(mix, Keys, Side, Turn) ; Turn = Side ),
    (   Memory = after(_, State, _) -> hash(State, Turn, Start) ; Start = Turn ),
    (   digits(Board, Start, Plain) -> Key = Plain ; foldl(hash, Board, Start, Key) ).

%% '$repetition_key'(+Position, -Key) is det.
%
%  Positions that repeat each other have the same Key.
'$repetition_key'(position(Board, Player, Memory, _), Key) :-
    (   Memory = after(Mover, State, Hook), bb_get('$has_clocks', true)
    ->  (   bb_get('$repetition', _-illegal) -> position_key(position(Board, cross, unused, []), Key)
        ;   without_clocks(State, Plain), position_key(position(Board, Player, after(Mover, Plain, Hook), []), Key)
        )
    ;   position_key(position(Board, Player, Memory, []), Key)
    ).

without_clocks(Term, Plain) :-
    (   \+ compound(Term) -> Plain = Term
    ;   Term = clock(Time), integer(Time) -> Plain = clock(0)
    ;   Term = [Head|Tail] -> Plain = [First|Rest], without_clocks(Head, First), without_clocks(Tail, Rest)
    ;   Term =.. [Name|Arguments], without_clocks(Arguments, Plains), Plain =.. [Name|Plains]
    ).

digits([], Key, Key).
digits([Mark|Marks], Key0, Key) :-
    digit(Mark, Digit),
    Key1 is (Key0 * 3 + Digit) mod 9007199254740881,
    digits(Marks, Key1, Key).

digit(empty, 0).
digit(cross, 1).
digit(nought, 2).

hash(Term, Key0, Key) :-
    (   integer(Term) -> mix(3, Key0, Key1), mix(Term, Key1, Key)
    ;   var(Term) -> must_be_state(Term)
    ;   digit(Term, Digit) -> mix(Digit, Key0, Key)
    ;   Term == [] -> mix(4, Key0, Key)
    ;   Term = [Head|Tail] -> mix(5, Key0, Key1), hash(Head, Key1, Key2), hash(Tail, Key2, Key)
    ;   number(Term) -> number_codes(Term, Codes), hash(Codes, Key0, Key)
    ;   Term =.. [Name|Arguments], atom_codes(Name, Codes), foldl(mix, Codes, Key0, Key1), hash(Arguments, Key1, Key)
    ).

% The shift keeps numbers that differ by a multiple of the factor from giving the same key.
mix(Number, Key0, Key) :- Key is (xor(Key0, Key0 >> 7) * 251 + Number + 1) mod 70368744177643.

%% empty_cells(+Position, -Count) is det.
empty_cells(position(Board, _, _, _), Count) :-
    findall(empty, member(empty, Board), Empties),
    length(Empties, Count).
