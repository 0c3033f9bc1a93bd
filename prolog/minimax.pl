/*  The CPU, for any game: minimax with alpha-beta pruning, a table of seen
    positions, and iterative deepening.

    It knows the game only through lib/position.pl:

        successor(Position, Move, Next)   Move is legal and leads to Next
        result(Position, Result)          the game is over: won, lost or draw
        moves_again(Position)             the same player moves twice running
        by_chance(Position, Outcomes)     it is dice that move, not a player
        wins_at_once(Position)            some move wins on the spot
        guess(Position, Score)            how good an unfinished position looks
        chances(Position, Chances)        how much room it leaves for a mistake
        time_is_up                        the app wants its answer now

    Every score is for the player to move, so one player's score is minus the
    other's, and one predicate serves both sides ("negamax").

    A win scores 1000000 plus the depth still unused, so a faster win scores
    higher, and a slower loss less low. Guesses stay far below that.
*/

%% best_move(+Position, +Level, -Move) is det.
%
%  Move is one of the best, looking at most Level plies ahead (or `max`).

best_move(Position, Level, Move) :-
    search(best, Position, Level, pass(_, _, Rated)),
    leaders(Rated, Equals),
    findall(Chances-Equal, ( member(Equal-Next, Equals), chances(Next, Chances) ), Hopeful),
    best_first(Hopeful, Ordered),
    leaders(Ordered, Moves),
    random_member(Move, Moves).

leaders([Top-First|Pairs], [First|Others]) :-
    findall(Other, member(Top-Other, Pairs), Others).

%% move_values(+Position, +Level, -Values) is det.
%
%  Values has a pair Move-Value for each legal move, best first. A Value is
%  win(Plies), loss(Plies) or draw if proved, else guess(Score) or unknown.

move_values(Position, Level, Values) :-
    search(all, Position, Level, pass(Depth, Guessed, Rated)),
    findall(Move-Value,
            ( member(Score-(Move-_), Rated), value(Score, Depth, Guessed, Value) ),
            Values).

value(Score, Depth, Guessed, Value) :-
    Plies is Depth - (abs(Score) - 1000000),
    (   Score >= 1000000  -> Value = win(Plies)
    ;   Score =< -1000000 -> Value = loss(Plies)
    ;   Score < -500000   -> Value = unknown
    ;   Guessed == true   -> Value = guess(Score)
    ;   Value = draw
    ).

/*  Iterative deepening: search one ply deep, then two, and so on, so that an
    answer is ready whenever time runs out. Each pass tries the moves in the
    order that the last one found, which lets alpha-beta prune more.

    Aim is `best` to find the best moves, or `all` to score every move exactly.
*/

search(Aim, Position, Level, Pass) :-
    findall(Score-(Move-Next),
            ( promising_move(Position, Move, Next, Promise), Score is Promise - 900000 ),
            Unrated),
    best_first(Unrated, Ordered),
    pass(Aim, 1, Ordered, First),
    empty_cells(Position, Empty),
    deepen(Aim, Level, Empty, First, Pass).

deepen(Aim, Level, Empty, Pass0, Pass) :-
    Pass0 = pass(Depth0, _, Rated0),
    report_depth(Depth0),
    (   Depth0 \== Level,
        \+ settled(Aim, Pass0),
        next_depth(Depth0, Empty, Level, Depth),
        pass(Aim, Depth, Rated0, Pass1),
        \+ time_is_up
    ->  deepen(Aim, Level, Empty, Pass1, Pass)
    ;   Pass = Pass0
    ).

% With few cells left, searching to the end costs less than the passes between.
next_depth(Depth0, Empty, Level, Depth) :-
    (   Depth0 >= 2, Empty =< 9 -> Wanted is max(Depth0 + 1, Empty) ; Wanted is Depth0 + 1 ),
    (   Level == max -> Depth = Wanted ; Depth is min(Wanted, Level) ).

% A deeper pass would change nothing.
settled(_,    pass(_, Guessed, _))       :- Guessed \== true.
settled(best, pass(_, _, [Score-_|_]))   :- abs(Score) >= 1000000.
settled(all,  pass(_, _, Rated))         :- \+ ( member(Score-_, Rated), abs(Score) < 1000000 ).

% Guessed becomes true if the pass meets a position that it cannot see to the end.
pass(Aim, Depth, Rated0, pass(Depth, Guessed, Rated)) :-
    Below is Depth - 1,
    tidily(Guessed-Scored, rate(Rated0, Aim, Below, -2000000, memory(_Table, Guessed), Scored)),
    best_first(Scored, Rated).

rate([], _, _, _, _, []).
rate([Old-(Move-Next)|Moves], Aim, Depth, Alpha0, Memory, [Score-(Move-Next)|Rated]) :-
    (   move_score(Next, Depth, Alpha0, 2000000, Memory, Found)
    ->  Score = Found
    ;   Score = Old,
        Memory = memory(_, true)
    ),
    % One below the best so far, so that a tie is told apart from a worse move.
    (   Aim == best -> Alpha is max(Alpha0, Score - 1) ; Alpha = Alpha0 ),
    rate(Moves, Aim, Depth, Alpha, Memory, Rated).

best_first(Pairs, Sorted) :-
    sort(1, @>=, Pairs, Sorted).

/*  Alpha-beta. The mover is already sure of Alpha elsewhere, and the opponent
    of holding the mover to Beta. A score between the two is exact. One outside
    them is only a bound, but shows that this position will not be chosen.

    score/6 fails when time is up.
*/

score(Position, Depth, Alpha, Beta, Memory, Score) :-
    \+ time_is_up,
    (   result(Position, Result)
    ->  final_score(Result, Depth, Score)
    ;   Depth =:= 0
    ->  Memory = memory(_, true),
        guess(Position, Score)
    ;   by_chance(Position, Outcomes)
    ->  Memory = memory(_, true),
        Below is Depth - 1,
        maplist(outcome_score(Below, Memory), Outcomes, Scores),
        average(Scores, Score)
    ;   wins_at_once(Position)
    ->  Score is 1000000 + Depth - 1
    ;   Fastest is 1000000 + max(0, Depth - 2),
        (   Fastest =< Alpha                % even the fastest win left is too slow
        ->  Score = Fastest
        ;   Enough is min(Beta, Fastest),
            recall_or_search(Position, Depth, Alpha, Enough, Memory, Score)
        )
    ).

final_score(won,  Depth, Score) :- Score is 1000000 + Depth.
final_score(lost, Depth, Score) :- Score is -1000000 - Depth.
final_score(draw, _, 0).

% The score of the move that led to Next, for the player who made it.
move_score(Next, Depth, Alpha, Beta, Memory, Score) :-
    (   moves_again(Next)
    ->  score(Next, Depth, Alpha, Beta, Memory, Score)
    ;   Floor is -Beta,
        Ceiling is -Alpha,
        score(Next, Depth, Floor, Ceiling, Memory, Reply),
        Score is -Reply
    ).

% Dice do not choose, so no outcome can be pruned.
outcome_score(Depth, Memory, Weight-Next, Weight-Score) :-
    move_score(Next, Depth, -2000000, 2000000, Memory, Score).

best_reply([], _, _, _, _, Best, Best).
best_reply([Next|Nexts], Depth, Alpha, Beta, Memory, Best0, Best) :-
    Sure is max(Alpha, Best0),
    move_score(Next, Depth, Sure, Beta, Memory, Score),
    Best1 is max(Best0, Score),
    (   Best1 >= Beta                       % the opponent would not allow this
    ->  Best = Best1
    ;   best_reply(Nexts, Depth, Alpha, Beta, Memory, Best1, Best)
    ).

/*  The table of seen positions. Different orders of the same moves reach the
    same position, which need not be searched twice. Each depth has a tree whose
    unbound ends grow by unification. An entry keeps the score, and the Alpha
    and Beta that tell whether it was exact or a bound.
*/

recall_or_search(Position, Depth, Alpha, Beta, Memory, Score) :-
    Memory = memory(Table, _),
    position_key(Position, Key),
    entry(Table, Depth, AtThisDepth),
    entry(AtThisDepth, Key, Entry),
    (   nonvar(Entry),
        Entry = seen(Seen, Alpha0, Beta0),
        ( Seen > Alpha0 ; Seen =< Alpha ),
        ( Seen < Beta0  ; Seen >= Beta  )
    ->  Score = Seen
    ;   successors(Position, Nexts),
        Below is Depth - 1,
        best_reply(Nexts, Below, Alpha, Beta, Memory, -2000000, Score),
        (   var(Entry) -> Entry = seen(Score, Alpha, Beta) ; true )
    ).

entry(node(Here, Found, Left, Right), Key, Entry) :-
    (   Here = Key -> Entry = Found
    ;   Key < Here -> entry(Left, Key, Entry)
    ;   entry(Right, Key, Entry)
    ).
