% Individuals, as the riddle has them. Of two couples that stand alike, the first moves first.
#program base.
couple(1..N) :- size(N).
person(h(I); w(I)) :- couple(I).
at(P,0,0) :- person(P).

#program step(t).
1 { move(P,t) : at(P,(t-1)\2,t-1) } S :- seats(S).
at(P,t\2,t) :- move(P,t).
at(P,B,t) :- at(P,B,t-1), not move(P,t).
man(B,t) :- at(h(_),B,t).
:- at(w(I),B,t), man(B,t), not at(h(I),B,t).
:- move(w(I),t), move(h(_),t), not move(h(I),t).

alike(I,t) :- at(h(I),B,t-1), at(h(I+1),B,t-1), at(w(I),C,t-1), at(w(I+1),C,t-1).
:- alike(I,t), at(h(I),0,t), at(h(I+1),1,t).
:- alike(I,t), at(h(I),B,t), at(h(I+1),B,t), at(w(I),0,t), at(w(I+1),1,t).

#program check(t).
#external query(t).
:- query(t), at(P,0,t).
