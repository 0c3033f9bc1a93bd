/*  The questions that the app asks (src/engine/). Each takes its arguments and
    then one more for the answer. Whatever comes from a rule file is tamed.
*/

:- module(host, [answer/2]).

%% answer(+Question, -Reply) is det.
%
%  Reply is ok(Answer) or thrown(Error). Nothing may escape: Scryer would report
%  an uncaught exception again at every later query.
answer(Question, Reply) :-
    % Scryer copies a global value at its first use, and again whenever it has backtracked past that.
    ( bb_get('$board_lines', _) -> true ; true ),
    catch(( call(host:Question, Answer) -> Reply = ok(Answer) ; Reply = thrown('$failed') ),
          Error,
          ( tame(Error, Tame), Reply = thrown(Tame) )),
    flush_output(user_output).

run_directive(Module:Goal, Succeeded) :-
    (   in_module(Module, Goal) -> Succeeded = true ; Succeeded = false ).

% Unless a goal is expanded as a clause's body would be, Scryer runs its parts in the wrong module.
in_module(Module, Goal) :-
    loader:expand_goal(Goal, Module, Expanded),
    call(Module:Expanded).

% The limits of one option may depend on the values of those before it.
next_option(Chosen, Option) :-
    bb_put('$options', Chosen),
    (   game_option(Name, Default, Least, Most), \+ memberchk(Name-_, Chosen)
    ->  tame(some(option(Name, Default, Least, Most)), Option)
    ;   game_option(Name, Default, Choices), \+ memberchk(Name-_, Chosen)
    ->  tame(some(option(Name, Default, Choices)), Option)
    ;   Option = none
    ).

board_size_asked(Size) :- size(Columns, Rows), tame(size(Columns, Rows), Size).

layout(Gravity-SubBoards) :-
    (   gravity -> Gravity = true ; Gravity = false ),
    (   sub_boards(Columns, Rows) -> tame(some(size(Columns, Rows)), SubBoards) ; SubBoards = none ).

% Each answer of a hook that describes the board, with its cells as numbers.
answers(Hook, Answers) :-
    findall(Answer, ( first(4000, described(Hook, Given)), tame(Given, Answer) ), Answers).

described(game_piece, Piece-(Shape-Colour)) :- game_piece(Piece, Shape, Colour).
described(game_grid, Tiling) :- game_grid(Tiling).
described(game_cell, Cell-Look) :-
    game_cell(Cells, Look), ( is_list(Cells) -> member(Given, Cells) ; Given = Cells ), numbered(Given, Cell).
described(game_repetition, Times-Result) :- game_repetition(Times, Result).
described(game_line, From-To) :- game_line(A, B), numbered(A, From), numbered(B, To).
described(game_edge, Edge-Player) :- game_edge(Edge, Player).
described(game_notation, Convention) :-
    game_notation(Given),
    ( nonvar(Given), Given = number(Name, Number) -> numbered(Name, Cell), Convention = number(Cell, Number) ; Convention = Given ).
described(game_start, Cell-Piece) :- game_start(Given, Piece), numbered(Given, Cell).
described(game_first, Player) :- game_first(Player).
described(game_state, State) :- game_state(State), must_be_state(State).

fen_state(Rooks, Passed, Plies, Answer) :-
    ( game_fen(Rooks, Passed, Plies, State) -> must_be_state(State), Answer = some(State) ; Answer = none ).

numbered(Given, Cell) :- ( atom(Given), cell_name(Named, Given) -> Cell = Named ; Cell = Given ).

% What the library knows about the game, as Key-Value pairs.
configure(Facts, true) :- forall(member(Key-Value, Facts), bb_put(Key, Value)).

use_ways(Ways, true) :- keep_ways(Ways).

judge(Position, IsFirst, judged(Outcome, Parts, WeightParts, Owners)) :-
    outcome_and_moves(Position, IsFirst, Outcome, Moves),
    in_parts(Moves, Parts),
    Position = position(Board, _, Memory, _),
    (   Memory = after(_, State, game_chance), '$outcomes'(Board, State, Outcomes)
    ->  findall(Weight, ( member(Move, Moves), memberchk(Move-Weight, Outcomes) ), Weights), in_parts(Weights, WeightParts)
    ;   WeightParts = []
    ),
    findall(Owner, ( sub_board_owner(Board, Index, Mark), tame(Index-Mark, Owner) ), Owners).

% Nobody wins before the first move, unless there is none. The first two branches spare a slow rule from being asked twice.
outcome_and_moves(Position, IsFirst, Outcome, Moves) :-
    Position = position(Board, Player, _, Past),
    (   declared_winner(Position, Winner) -> position:seen_by(Player, Winner, Result)
    ;   Past == [], \+ draw(Board), legal_moves(Position, Moves), Moves \== [] -> Result = none
    ;   result(Position, Result) -> true
    ;   Result = none
    ),
    (   Result \== none, \+ ( Result \== draw, IsFirst == true, maplist(==(empty), Board) )
    ->  outcome(Result, Player, Outcome), Moves = []
    ;   ( var(Moves) -> legal_moves(Position, Moves) ; true ),
        ( Moves == [] -> position:stuck(Position, Stuck), outcome(Stuck, Player, Outcome) ; Outcome = ongoing )
    ).

% Scryer hands over a list in a time that grows with the square of its length. src/prolog/machine.rs joins the parts.
in_parts(List, Parts) :-
    (   '$skip_max_list'(_, 200, List, [_|_])
    ->  length(Part, 200), append(Part, Rest, List), in_parts(Rest, Later), Parts = '$parts'(Part, Later)
    ;   Parts = List
    ).

% Plays moves for as long as they are legal. Counts are the numbers of legal moves after each.
play_line(_, [], []-ongoing).
play_line(Position, [Move|Moves], Counts-Outcome) :-
    ignore(time_is_up),
    (   successor(Position, Found, Next), is_move(Found, Move)
    ->  outcome_and_moves(Next, false, Now, Legal),
        sort(Legal, Distinct), length(Distinct, Count),
        Counts = [Count|Later],
        ( Now == ongoing -> play_line(Next, Moves, Later-Outcome) ; Later = [], Outcome = Now )
    ;   Counts = [], Outcome = ongoing
    ).

legal_moves(Position, Moves) :-
    findall(Move, ( played(Position, Given, _, _), ( integer(Given) -> Move = Given ; tame(Given, Move) ) ), Moves),
    length(Moves, Count),
    must_be_few(Count),
    sort(Moves, Distinct),
    (   length(Distinct, Count) -> true
    ;   findall(Move-(Next-State), played(Position, Move, Next, State), Pairs),
        sort(Pairs, Sorted),
        ( nextto(Move-_, Move-_, Sorted) -> throw('$two_boards'(Move)) ; true )
    ).

% As successor/3, without asking after each move whose turn it then is.
played(position(Board, Player, Memory, Past), Move, Next, State) :-
    (   Past = history(_) -> successor(position(Board, Player, Memory, Past), Move, position(Next, _, after(_, State, _), _))
    ;   Memory = after(_, State0, Hook) -> position:move_by(Hook, Board, State0, Player, Move, Next, State)
    ;   State = none, move(Board, Player, Move, Next)
    ).

% A list of one step is that step.
is_move(Found, Move) :- ( Found == Move -> true ; Found == [Move] ).

is_listed(Position, Move, IsListed) :-
    (   played(Position, Found, _, _), is_move(Found, Move) -> IsListed = true ; IsListed = false ).

must_be_few(Count) :- ( integer(Count), Count =< 20000 -> true ; throw('$too_many'(Count, 20000)) ).

count_moves(Position, Count) :-
    findall(move, first(200000, counted_move(Position)), Moves),
    length(Moves, Count),
    ( Count < 200000 -> must_be_few(Count) ; must_be_few(endless) ).

% Asking the time shows the app that the worker is alive.
counted_move(Position) :- played(Position, _, _, _), ignore(time_is_up).

goal_that_throws(Question, Number) :-
    catch(( call(host:Question, _), fail ), _, bb_get('$goal_reached', Number)).

% The clauses of a dynamic predicate, if they are facts, ground and small, and not too many.
facts_of(Head, Facts) :-
    findall(Head-Body, '$own_clause'(game, Head, Body), Clauses),
    (   '$skip_max_list'(_, 20000, Clauses, []),
        forall(member(Fact-Body, Clauses), ( Body == true, tame(Fact, Tame), Tame == Fact, ground(Fact) ))
    ->  pairs_keys(Clauses, Heads), in_parts(Heads, Facts)
    ;   Facts = none
    ).

% What has ended the game, asked in the order of result/2.
ending(Position, Ending) :-
    Position = position(Board, Player, Memory, _),
    (   Memory = after(Mover, State, _), game_result(Board, State, Mover, _) -> Ending = 'game_result/4'
    ;   declared_winner(Position, _) -> Ending = 'win/2'
    ;   draw(Board) -> Ending = 'draw/1'
    ;   successor(Position, _, _) -> Ending = repetition
    ;   Memory = after(_, State, _), game_stuck(Board, State, Player, _) -> Ending = 'game_stuck/4'
    ;   Ending = no_move
    ).

outcome(draw, _, draw).
outcome(won, Player, won(Player)).
outcome(lost, Player, won(Opponent)) :- other(Player, Opponent).

% Move is left unbound for the rules, so that they see the call that listed it.
board_after(Position, Move, moved(Board, Player, State, Key)) :-
    played(Position, Found, Board, State),
    is_move(Found, Move),
    must_be_board(Board),
    must_be_state(State),
    Position = position(_, Mover, Memory0, _),
    (   Memory0 = after(_, _, Hook) -> Memory = after(Mover, State, Hook) ; Memory = unused ),
    (   Memory \== unused, game_again(Board, State, Mover) -> Player = Mover ; other(Mover, Player) ),
    '$repetition_key'(position(Board, Player, Memory, []), Key).

% As board_after/3 for each of Moves, up to one that is not legal, or to the end of the game.
boards_after(Position, Moves, Steps) :-
    Position = position(Board0, Mover, Memory0, _),
    (   Moves = [Move|Later],
        \+ time_is_up, \+ declared_winner(Position, _), \+ draw(Board0),
        tidily(Step, board_after(Position, Move, Step))
    ->  Step = moved(Board, Player, State, _),
        (   Memory0 = after(_, _, Hook) -> Memory = after(Mover, State, Hook) ; Memory = unused ),
        Steps = [Step|Rest],
        boards_after(position(Board, Player, Memory, []), Later, Rest)
    ;   Steps = []
    ).

% What a hook says about a position, for people.
shown(game_score, Board, State, Player, _, Score) :-
    said(game_score(Board, State, Player), Score),
    (   Score = some(Number) -> must_be_score(Number) ; true ).
shown(game_prompt, Board, State, Player, _, Text) :- said(game_prompt(Board, State, Player), Text).
shown(game_refusal, Board, State, Player, Move, Text) :- said(game_refusal(Board, State, Player, Move), Text).
shown(game_remark, Board, State, Mover, Move, Text) :- said(game_remark(Board, State, Mover, Move), Text).
shown(game_hand, Board, State, Player, _, some(Hand)) :-
    findall(Held, ( first(250, game_hand(Board, State, Player, Piece, Count)), tame(Piece-Count, Held) ), Hand).
shown(game_highlight, Board, State, _, _, some(Parts)) :-
    findall(Lit, ( first(4000, game_highlight(Board, State, Given, Colour)), numbered(Given, Cell), tame(Cell-Colour, Lit) ), All),
    in_parts(All, Parts).

said(Goal, Answer) :- ( call(host:Goal, Given) -> tame(some(Given), Answer) ; Answer = none ).

% Takes away every piece that the result does not depend on.
winning_cells(position(Board, Player, Memory, _), Winner, Cells) :-
    findall(Cell, ( at(Board, Cell, Piece), Piece \== empty ), Taken),
    (   still_wins(Board, Player-Memory, Winner) -> needed(Taken, Board, Player-Memory, Winner, Cells) ; Cells = [] ).

needed([], _, _, _, []).
needed([Cell|Cells], Board, Rest, Winner, Needed0) :-
    \+ time_is_up,
    set(Board, Cell, empty, Without),
    (   still_wins(Without, Rest, Winner) -> Needed0 = Needed, Kept = Without ; Needed0 = [Cell|Needed], Kept = Board ),
    needed(Cells, Kept, Rest, Winner, Needed).

still_wins(Board, Player-Memory, Winner) :-
    \+ \+ catch(( declared_winner(position(Board, Player, Memory, []), Found) -> Found == Winner ), _, fail).

key_of(Position, Key) :- '$repetition_key'(Position, Key).

perft(Position, History, Depth, Count) :-
    \+ time_is_up,
    (   Depth =:= 0 -> Count = 1
    ;   History \== [], is_over(Position, History) -> Count = 0
    ;   findall(Move-Next, successor(Position, Move, Next), Found),
        sort(1, @<, Found, Distinct),
        (   Depth =:= 1 -> length(Distinct, Count)
        ;   '$repetition_key'(Position, Key),
            Left is Depth - 1,
            findall(N, ( member(_-Next, Distinct), perft_below(Next, [Key|History], Left, N) ), Counts),
            sum_list(Counts, Count)
        )
    ).

is_over(position(Board, Player, Memory, Past), History) :-
    (   Past = history(_) -> result(position(Board, Player, Memory, Past), _)
    ;   result(position(Board, Player, Memory, []), _) -> true
    ;   bb_get('$repetition', Times-draw),
        '$repetition_key'(position(Board, Player, Memory, []), Key),
        '$has_come'(Times, [Key|History])
    ).

perft_below(Position, History, Depth, Count) :-
    arg(1, Position, Board),
    must_be_board(Board),
    once(perft(Position, History, Depth, Count)).

choose(Position, Level, Seed, searched(Move, Depth)) :-
    search(Seed, minimax:best_move(Position, Level, Given), Depth),
    tame(Given, Move).

rate_moves(Position, Level, Seed, searched(Values, Depth)) :-
    search(Seed, minimax:move_values(Position, Level, Given), Depth),
    (   is_list(Given) -> maplist(tame, Given, Tame), in_parts(Tame, Values) ; tame(Given, Values) ).

search(Seed, Goal, Depth) :-
    set_random(seed(Seed)),
    report_depth(0),
    call(Goal),
    bb_get('$depth_reached', Reported),
    tame(Reported, Depth).

can_match((win(Board, Player) :- Body), Matches) :-
    board_size(Columns, Rows),
    Cells is Columns * Rows,
    (   length(Board, Cells), other(Player, _),
        bounded(( in_module(game, Body), \+ has_stranger(Board) ))
    ->  Matches = true
    ;   Matches = false
    ).

has_stranger(Board) :- member(Mark, Board), nonvar(Mark), Mark \== empty, \+ other(Mark, _).

first(Most, Goal) :- call_nth(Goal, N), ( N =:= Most -> ! ; true ).

% A win/2 that is not pure may run without end. Counting inferences finds that
% sooner than the app's clock, but halves the speed, which large boards cannot spare.
bounded(Goal) :-
    board_size(Columns, Rows),
    (   Columns * Rows > 64 -> call(Goal)
    ;   Limit is 2000000 + 400 * (Columns * Rows) ^ 2,
        call_with_inference_limit(Goal, Limit, Result),
        ( Result == inference_limit_exceeded -> throw('$endless') ; true )
    ).

% Each trial is Player-Marks, a board given by its marks alone as Cell-Mark pairs.
wins(Trials, Wins) :-
    board_size(Columns, Rows),
    Cells is Columns * Rows,
    length(Empties, Cells),
    maplist(=(empty), Empties),
    findall(Won,
            ( member(Player-Marks, Trials),
              ignore(time_is_up),
              filled_in(Marks, Cells, Empties, Board),
              ( bounded(has_won(Board, Player)) -> Won = true ; Won = false ) ),
            Wins).

has_won(Board, Player) :- win(Board, Player), !.

% Every step here is one native call, where a loop over the cells would be slow.
filled_in(Marks, Cells, Empties, Board) :-
    length(Board, Cells),
    put_marks(Marks, [_|Board]),
    length(Marks, Taken),
    term_variables(Board, Free),
    '$skip_max_list'(_, Taken, Empties, Rest),
    Free = Rest.

put_marks([], _).
put_marks([Cell-Mark|Marks], Cells) :-
    '$skip_max_list'(_, Cell, Cells, Rest),
    Rest = [Mark|_],
    put_marks(Marks, Cells).

% Tries a board full of crosses in the forms that other programs keep it in.
form_wanted(Form) :-
    board_size(Columns, Rows),
    Cells is Columns * Rows,
    length(Full, Cells), maplist(=(cross), Full),
    (   soon(win(Full, cross)) -> Form = flat
    ;   length(Blank, Cells), maplist(=(empty), Blank),
        (   board_rows(Full, Fulls), soon(win(Fulls, cross)), board_rows(Blank, Blanks), \+ soon(win(Blanks, cross))
        ->  Form = rows
        ;   soon(win(cross, Full)), \+ soon(win(cross, Blank)) -> Form = swapped
        ;   Form = flat
        )
    ).

soon(win(A, B)) :-
    catch(call_with_inference_limit(has_won(A, B), 20000, Result), _, fail),
    Result \== inference_limit_exceeded.

% For a game in which each move adds one mark of the mover's.
unreachable(position(Board, Player, Previous, _), Why) :-
    other(Player, Mover),
    include(==(Mover), Board, Own), include(==(Player), Board, Others),
    length(Own, Made), length(Others, Answered),
    (   Made - Answered =\= 0, Player == cross -> Why = counts
    ;   Made - Answered =\= 1, Player == nought -> Why = counts
    ;   gravity, board_size(Columns, _), length(Top, Columns), append(Top, Lower, Board),
        nth1(Cell, Lower, empty), \+ nth1(Cell, Board, empty)
    ->  Why = floating
    ;   Made > 0, result(position(Board, Player, Previous, []), _),
        \+ ( place(Before, _, Mover, Board), \+ result(position(Before, Mover, Previous, []), _) )
    ->  Why = over
    ;   Why = none
    ).

% An error after some answers must not lose them, so it is listed as the last.
query(Goal, Variables, Most, Answers) :-
    findall(Answer,
            catch(( first(Most, in_module(game, Goal)), tame(Variables, Values), tell_apart(Values), Answer = ok(Values) ),
                  Error,
                  ( tame(Error, Tame), Answer = thrown(Tame) )),
            Answers).

tell_apart(Term) :- term_variables(Term, Free), foldl(number_variable, Free, 0, _).

number_variable('$free'(Number), Number, Next) :- Next is Number + 1.
