/*  For a trace, a proof or the cause of a failure, the app runs a copy of the
    rules in which every goal stands between '$goal_call'/3 and '$goal_exit'/3, and every
    clause starts with '$clause_used'/2 (src/rules/instrument.rs).

    A Place is at(File, Start, End, Rank): bytes of a file, and which goal of
    its clause that is.
*/

:- module(ports, ['$ports'/1, '$goal_call'/3, '$goal_exit'/3, '$clause_used'/2, '$tell_proof'/0, '$tell_failure'/0]).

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
    ;   Level = none
    ).

called(trace(Most), Level, Place, Goal) :-
    (   traced(Most, port(call, Level, Place, Goal)) ; traced(Most, port(fail, Level, Place, Goal)), fail ).
called(proof, Level, Place, Goal) :- step(port(exit, Level, Place, Goal)).
called(failure, Level, Place, Goal) :-
    (   slots(Level, Own, Inner)
    ->  ( bb_put(Inner, none) ; failed(Own, Inner, port(fail, Level, Place, Goal)), fail )
    ;   true
    ).

%% '$goal_exit'(+Place, ?Goal, +Level) is multi.
'$goal_exit'(Place, Goal, Level) :-
    (   Level == none -> true
    ;   bb_b_put('$port_level', Level),
        (   bb_get('$port_mode', trace(Most))
        ->  ( traced(Most, port(exit, Level, Place, Goal)) ; traced(Most, port(redo, Level, Place, Goal)), fail )
        ;   true
        )
    ).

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

% Of the goals at one level, the one that its clause got furthest to is to blame,
% together with what is to blame inside it.
failed(Own, Inner, Port) :-
    Port = port(_, _, at(_, _, _, Rank), _),
    (   bb_get(Own, blamed(Known, _, _)), Known >= Rank -> true
    ;   bb_get(Inner, Cause), tame(Port, Tame), bb_put(Own, blamed(Rank, Tame, Cause))
    ).

slots(0, '$failed0', '$failed1').
slots(1, '$failed1', '$failed2').
slots(2, '$failed2', '$failed3').
slots(3, '$failed3', '$failed4').

%% '$tell_failure' is det.
'$tell_failure' :- bb_get('$failed0', Blamed), tell_blamed(Blamed).

tell_blamed(none).
tell_blamed(blamed(_, Port, Cause)) :- '$event'(Port), tell_blamed(Cause).
