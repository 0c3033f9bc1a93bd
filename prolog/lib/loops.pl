/*  When a rule takes long, the app runs a copy of the files in which each clause
    tells when it is entered and left (src/rules/loops.rs). That shows where the
    time goes, and may prove that the rule would never finish.

    A Place is File-Offset: where a clause or a goal is written.
*/

:- module(loops, ['$clause_entered'/3, '$clause_left'/1, '$goal_reached'/0, '$repeat'/1]).

%% '$clause_entered'(+Place, @Values, -Frame) is det.
%
%  Values is values(List), all that the clause's body depends on, or else `unknown`.
%  Until the app sets '$seeks_loops', nothing here has any effect.
'$clause_entered'(Place, Values, Frame) :-
    (   bb_get('$seeks_loops', _)
    ->  counted('$entries', Entry),
        (   bb_get('$running', Callers) -> true ; Callers = [] ),
        (   bb_get('$goals', Goals) -> true ; Goals = 0 ),
        bb_b_put('$running', [Goals-Place|Callers]),
        Frame = frame(Entry, Callers),
        (   Values \== unknown, '$term_attributed_variables'(Values, []) -> compare_with_watched(Entry, Place-Values) ; true )
    ;   Frame = none
    ).

%% '$clause_left'(+Frame) is det.
'$clause_left'(none).
'$clause_left'(frame(Entry, Callers)) :-
    bb_b_put('$running', Callers),
    (   bb_get('$unanswered', Entry) -> bb_put('$unanswered', none) ; true ).

% A clause that comes to itself with the same values, before it has given any answer, will do
% so again for ever. As in Brent's cycle detection, one running clause at a time is watched
% for that, and each for twice as long as the last.
compare_with_watched(Entry, Call) :-
    (   bb_get('$watched', Since-Watched), bb_get('$unanswered', Since), Entry =< 2 * Since
    ->  (   \+ Watched \= Call, Watched =@= Call -> Call = Place-_, proved(recursion, Place) ; true )
    ;   copy_term(Call, Copy), bb_b_put('$watched', Entry-Copy), bb_put('$unanswered', Entry)
    ).

%% '$repeat'(+Place) is multi.
%
%  For repeat/0 in a file without side effects, where a second round can only go as the first did.
'$repeat'(_).
'$repeat'(Place) :- ( bb_get('$seeks_loops', _) -> proved(repeat, Place) ; repeat ).

% A rule could catch a ball and go on, and the app would lose track of the hook.
proved(Kind, Place) :- '$event'(loop(Kind, Place)), halt.

%% '$goal_reached' is det.
%
%  Tells the app which clause is running: at first exactly, and later the innermost one that
%  has been running for half of the time. Each call of a hook starts the count anew.
'$goal_reached' :-
    (   bb_get('$running', Running),
        counted('$goals', Now),
        (   Now =< 100 -> Running = [_-Place|_]
        ;   Now /\ (Now - 1) =:= 0, member(Since-Place, Running), 2 * Since =< Now
        )
    ->  (   Now > 1, bb_get('$told_place', Place) -> true
        ;   bb_put('$told_place', Place), Place = File-Offset, tell_app(['@', File, -, Offset])
        )
    ;   true
    ).

counted(Key, Count) :- ( bb_get(Key, Last) -> Count is Last + 1 ; Count = 1 ), bb_put(Key, Count).
