"""The rules once more, as plainly as they can be put, to check the fast board against."""

SQUARES = [file + row for row in "654321" for file in "abcdef"]
RANKS = "A23456789"


def successors(position):
    """Each legal move, and the position word after it."""
    order, rows = position.split(":")
    text = rows.replace("/", "")
    grid = {square: text[2 * index : 2 * index + 2] for index, square in enumerate(SQUARES)}
    if any("9" + suit not in grid.values() for suit in order):
        return {}
    moves = _moves(grid, order[0])
    if not moves and any(_moves(grid, suit) for suit in order):
        moves = {"pass": grid}
    return {move: _word(order[1:] + order[0], after) for move, after in moves.items()}


def perft(position, depth):
    return sum(perft(after, depth - 1) for after in successors(position).values()) if depth else 1


def _moves(grid, suit):
    own = sorted((RANKS.index(card[0]), card, square) for square, card in grid.items() if card[1] == suit)
    moves = {}
    for rank, card, (file, row) in own:
        left = grid | {file + row: ".."}
        if card == own[0][1] and (file in "af" or row in "16"):
            moves[f"{card}-off"] = left
        for right, up in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            square = chr(ord(file) + right) + str(int(row) + up)
            there = grid.get(square)
            if there == "..":
                moves[f"{card}-{square}"] = left | {square: card}
            elif there and there[1] != suit and RANKS.index(there[0]) < rank:
                moves[f"{card}x{there}"] = left | {square: card}
    return moves


def _word(order, grid):
    return order + ":" + "/".join("".join(grid[file + row] for file in "abcdef") for row in "654321")
