% Counts, not individuals. The boat's side follows from the step's parity, and the legal loads and
% safe states are ground once, so each step is a choice of load and a table look-up.
#program base.
load(M,C) :- seats(S), M = 0..S, C = 0..S-M, M+C > 0, M >= C.
load(0,C) :- seats(S), C = 1..S.
safe(0,0..N; N,0..N) :- size(N).
safe(K,K) :- size(N), K = 0..N.
behind(N,N,0) :- size(N).

#program step(t).
1 { take(M,C,t) : load(M,C) } 1.
behind(M+W*DM, C+W*DC, t) :- behind(M,C,t-1), take(DM,DC,t), W = 1-2*(t\2), safe(M+W*DM, C+W*DC).
:- not behind(_,_,t).

#program check(t).
#external query(t).
:- query(t), not behind(0,0,t).
