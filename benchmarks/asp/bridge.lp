% People are named by their distinct times. Some best plan sends two over and one back each time,
% so the horizon is fixed at 2n-3, and the quickest on the far side is the one who returns.
#program base.
last(2*N-3) :- N = #count { P : person(P) }.
forth(T) :- last(L), T = 1..L, T\2 = 1.
back(T) :- last(L), T = 1..L, T\2 = 0.

2 { move(P,T) : person(P), not over(P,T-1) } 2 :- forth(T).
move(P,T) :- back(T), over(P,T-1), not over(Q,T-1) : person(Q), Q < P.
over(P,T) :- forth(T), move(P,T).
over(P,T) :- forth(T), over(P,T-1).
over(P,T) :- back(T), over(P,T-1), not move(P,T).

% A crossing's time, in steps from each person's to the next slower one's.
below(0,P) :- P = #min { Q : person(Q) }.
below(Q,P) :- person(P), person(Q), Q < P, not person(R) : R = Q+1..P-1.
lasts(P,T) :- move(P,T).
lasts(Q,T) :- lasts(P,T), below(Q,P), Q > 0.
#minimize { P-Q,P,T : lasts(P,T), below(Q,P) }.
