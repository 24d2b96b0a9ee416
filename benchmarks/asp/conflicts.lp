% The ferryman's side follows from the step's parity, so only the bank that he leaves is checked.
#program base.
at(I,0,0) :- item(I).

#program step(t).
{ move(I,t) : at(I,(t-1)\2,t-1) } K :- cargo(K).
at(I,t\2,t) :- move(I,t).
at(I,B,t) :- at(I,B,t-1), not move(I,t).
:- conflict(I,J), at(I,(t-1)\2,t), at(J,(t-1)\2,t).

#program check(t).
#external query(t).
:- query(t), at(I,0,t).
