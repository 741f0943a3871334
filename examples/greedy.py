"""A wrong solution of Baekjoon 15683, for trying `gridmin cameras stress` on."""

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
LOOKS = {1: [0], 2: [0, 2], 3: [0, 1], 4: [0, 1, 2], 5: [0, 1, 2, 3]}

rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
blind = {(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == 0}


def view(row: int, col: int, turn: int) -> set[tuple[int, int]]:
    seen = set()
    for look in LOOKS[grid[row][col]]:
        down, right = STEPS[(look + turn) % 4]
        r, c = row + down, col + right
        while 0 <= r < rows and 0 <= c < cols and grid[r][c] != 6:
            seen.add((r, c))
            r, c = r + down, c + right
    return seen


for row in range(rows):
    for col in range(cols):
        if grid[row][col] in LOOKS:
            blind -= max((view(row, col, turn) & blind for turn in range(4)), key=len)
print(len(blind))
