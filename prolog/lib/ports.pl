/*  For a trace, a proof or the cause of a failure, the app runs a copy of the
    rules in which every goal stands between '$goal_call'/3 and '$goal_exit'/3, and every
    clause starts with '$clause_used'/2 (src/rules/instrument.rs).

    A Place is at(File, Start, End, Rank): bytes of a file, and which goal of
    its clause that is.
*/

:- module(ports, ['$ports'/1, '$goal_call'/3, '$goal_exit'/3, '$clause_used'/2, '$tell_proof'/0, '$tell_failure'/0,
                  '$waive'/1, '$is_waived'/1, '$blame'/1, '$note_goal'/1]).

%% '$ports'(+Mode) is det.
%
%  Mode is trace(Most), proof or failure. Until this, the ports do nothing.
'$ports'(Mode) :-
    bb_put('$port_mode', Mode), bb_put('$ports_told', 0), bb_put('$failed0', none),
    bb_b_put('$port_level', 0), bb_b_put('$proof_steps', []).

%% '$goal_call'(+Place, ?Goal, -Level) is multi.
'$goal_call'(Place, Goal, Level) :-
    (   bb_get('$port_level', Level)
    ->  Below is Level + 1, bb_b_put('$port_level', Below),
        bb_get('$port_mode', Mode), called(Mode, Level, Place, Goal)
    ;   Level = none, ( bb_get('$waived', _) -> spend_a_goal ; true )
    ).

called(trace(Most), Level, Place, Goal) :-
    (   traced(Most, port(call, Level, Place, Goal)) ; traced(Most, port(fail, Level, Place, Goal)), fail ).
called(proof, Level, Place, Goal) :- step(port(exit, Level, Place, Goal)).
called(failure, Level, Place, Goal) :-
    (   slots(Level, Own, Inner)
    ->  (   denies(Goal) -> denied_levels(Levels), Below is Level + 1, bb_b_put('$denied', [Below|Levels]) ; true ),
        ( bb_put(Inner, none) ; failed(Own, Inner, port(fail, Level, Place, Goal)), fail )
    ;   true
    ).

%% '$goal_exit'(+Place, ?Goal, +Level) is multi.
'$goal_exit'(Place, Goal, Level) :-
    (   Level == none -> true
    ;   bb_b_put('$port_level', Level),
        (   bb_get('$port_mode', trace(Most))
        ->  ( traced(Most, port(exit, Level, Place, Goal)) ; traced(Most, port(redo, Level, Place, Goal)), fail )
        ;   denied_levels([Denied|Levels])
        ->  (   Denied =:= Level, slots(Level, Own, _)
            ->  tame(port(exit, Level, Place, Goal), Tame), bb_put(Own, blamed(witness, Tame, none))
            ;   Denied > Level -> bb_b_put('$denied', Levels)
            ;   true
            )
        ;   true
        )
    ).

% The levels just inside the negations that are running. What holds there is why one of them fails.
denied_levels(Levels) :- ( bb_get('$denied', Known) -> Levels = Known ; Levels = [] ).

denies(Goal) :- nonvar(Goal), ( Goal = (\+ _) ; Goal = not(_) ).

%% '$waive'(+Start) is det.
%% '$is_waived'(+Place) is semidet.
%
%  Until backtracking undoes it, the game's negation at byte Start counts as true.
%  A rule may then loop, so it is ended with a ball after some thousands of goals.
'$waive'(Start) :- bb_b_put('$waived', Start), bb_put('$goals_left', 20000).

'$is_waived'(at(0, Start, _, _)) :- bb_get('$waived', Start).

spend_a_goal :-
    bb_get('$goals_left', Before),
    (   Before > 0 -> Left is Before - 1, bb_put('$goals_left', Left) ; throw('$endless') ).

%% '$blame'(+Start) is det.
%
%  But for the game's goal at byte Start, the query would succeed.
'$blame'(Start) :- bb_put('$decisive', Start).

%% '$clause_used'(+Place, ?Head) is det.
'$clause_used'(Place, Head) :-
    (   bb_get('$port_mode', proof), bb_get('$port_level', Level) -> step(port(clause, Level, Place, Head)) ; true ).

traced(Most, Port) :-
    bb_get('$ports_told', Told),
    (   Told =< Most -> Count is Told + 1, bb_put('$ports_told', Count), tell(Port) ; true ).

tell(Port) :- tame(Port, Tame), '$event'(Tame).

% Backtracking undoes these, so that what is left at the end is the proof.
step(Port) :- bb_get('$proof_steps', Steps), bb_b_put('$proof_steps', [Port|Steps]).

%% '$tell_proof' is det.
'$tell_proof' :-
    bb_get('$proof_steps', Steps), reverse(Steps, InOrder),
    forall(member(Port, InOrder), traced(300, Port)).

% Of the goals at one level, the decisive one is to blame, or else the one that its
% clause got furthest to, together with what is to blame inside it.
failed(Own, Inner, Port) :-
    Port = port(_, _, at(File, Start, _, Reached), _),
    bb_get(Inner, Cause),
    (   ( File == 0, bb_get('$decisive', Start) ; Cause = blamed(decisive, _, _) ) -> Rank = decisive ; Rank = Reached ),
    % Atoms come after numbers.
    (   bb_get(Own, blamed(Known, _, _)), Known @>= Rank -> true
    ;   tame(Port, Tame), bb_put(Own, blamed(Rank, Tame, Cause))
    ).

slots(0, '$failed0', '$failed1').
slots(1, '$failed1', '$failed2').
slots(2, '$failed2', '$failed3').
slots(3, '$failed3', '$failed4').

%% '$tell_failure' is det.
'$tell_failure' :- bb_get('$failed0', Blamed), tell_blamed(Blamed).

tell_blamed(none).
tell_blamed(blamed(_, Port, Cause)) :- '$event'(Port), tell_blamed(Cause).

%% '$note_goal'(+Number) is det.
%
%  For finding the goal that throws an error (src/engine/locate.rs).
'$note_goal'(Number) :- bb_put('$goal_reached', Number).
