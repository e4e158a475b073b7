"""A position as an image: the dice, a square for each roll left, and a bar for each box, dark while it is open."""

import numpy as np
from numpy.typing import NDArray

DIE, GAP, PIP = 48, 8, 8
HEIGHT, BAR = 112, 17
# Each face's pips, as places in a grid of three by three.
PIPS = [(4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8)]
TABLE, WHITE, DARK, PALE = (40, 110, 70), (255, 255, 255), (20, 20, 20), (120, 170, 140)


def draw(dice: list[int], rolls_left: int, is_open: list[bool]) -> NDArray[np.uint8]:
    across = GAP + max(max(5, len(dice)) * (DIE + GAP), len(is_open) * BAR)
    image = np.full((HEIGHT, across, 3), TABLE, np.uint8)

    def fill(left: int, top: int, width: int, height: int, color: tuple[int, int, int]) -> None:
        image[top : top + height, left : left + width] = color

    for at, face in enumerate(dice):
        left = GAP + at * (DIE + GAP)
        fill(left, GAP, DIE, DIE, WHITE)
        for place in PIPS[face - 1]:
            fill(left + 6 + 14 * (place % 3), GAP + 6 + 14 * (place // 3), PIP, PIP, DARK)
    for roll in range(rolls_left):
        fill(GAP + 2 * PIP * roll, DIE + 2 * GAP, PIP, PIP, WHITE)
    for box, empty in enumerate(is_open):
        fill(GAP + BAR * box, DIE + 4 * GAP, 13, 24, DARK if empty else PALE)
    return image
