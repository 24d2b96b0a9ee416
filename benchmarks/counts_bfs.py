"""Breadth-first search written for missionaries with four seats alone: the floor for Python."""

import sys
from collections import deque


def fewest_crossings(n: int, seats: int = 4) -> int | None:
    loads = [
        (m, c) for m in range(seats + 1) for c in range(seats + 1 - m) if m + c and not 0 < m < c
    ]
    distance = {(n, n, -1): 0}  # Missionaries and cannibals behind, and which way they change next.
    queue = deque(distance)
    while queue:
        behind_m, behind_c, way = state = queue.popleft()
        if behind_m == behind_c == 0:
            return distance[state]
        for load_m, load_c in loads:
            m, c = behind_m + way * load_m, behind_c + way * load_c
            if m in (c, 0, n) and 0 <= c <= n and (m, c, -way) not in distance:
                distance[m, c, -way] = distance[state] + 1
                queue.append((m, c, -way))
    return None


if __name__ == "__main__":
    print(fewest_crossings(int(sys.argv[1])))
