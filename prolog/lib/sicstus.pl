/*  What coursework that was written for SICStus Prolog calls.
*/

:- module(sicstus, [clumped/2, rev/2, sublist/5, random_select/3, if/3]).

:- meta_predicate(if(0, 0, 0)).

%% clumped(+Items, -Counts) is det.
%
%  Counts has Item-Count for each run of equal items.
clumped([], []).
clumped([Item|Items], [Item-Count|Counts]) :- run_length(Items, Item, 1, Count, Rest), clumped(Rest, Counts).

run_length(Items, Item, Count0, Count, Rest) :-
    (   Items = [Next|Later], Next == Item -> Count1 is Count0 + 1, run_length(Later, Item, Count1, Count, Rest)
    ;   Count = Count0, Rest = Items
    ).

%% rev(+List, ?Reversed) is semidet.
rev(List, Reversed) :- reverse(List, Reversed).

%% sublist(+Whole, ?Part, ?Before, ?Length, ?After) is nondet.
%
%  Part has Length items, and stands in Whole between so many others.
sublist(Whole, Part, Before, Length, After) :-
    append(Front, Rest, Whole), length(Front, Before),
    append(Part, Back, Rest), length(Part, Length), length(Back, After).

%% random_select(-Item, +List, -Rest) is semidet.
random_select(Item, List, Rest) :-
    length(List, Length), Length > 0, random_between(1, Length, Place), nth1(Place, List, Item, Rest).

%% if(:Condition, :Then, :Else) is nondet.
%
%  Then runs for every answer of Condition.
if(Condition, Then, Else) :- '$soft_cut'(Condition, Holds), ( Holds == true -> call(Then) ; call(Else) ).
