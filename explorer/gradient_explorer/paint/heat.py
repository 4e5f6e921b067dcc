"""A tensor as cells: numbers where they fit, else a diverging heat map centred on zero."""

from functools import cache, lru_cache
from math import ceil, prod

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from gradient_core.arrays import Array, format_number, largest_size, slice_at, slice_count
from gradient_explorer.paint.pen import CENTRE, LEFT, RIGHT, draw_box, draw_text, pen, text_width
from gradient_explorer.paint.theme import Theme, colour, font, theme

NUMBER_WIDTH, NUMBER_HEIGHT = 29, 10
SMALLEST_NUMBER, NEARLY_0 = 8, "≈0"
SHADES = 127
NOT_A_NUMBER = 255
#: A slice of a tensor is drawn at least this wide and high, and this far from the next.
SMALLEST_TILE, TILE_GAP = 12, 3
_ZEROS = str.maketrans("123456789", "0" * 9)


@cache
def _palette(colours: Theme) -> Array:
    stops = np.array(
        [colour(code).getRgb() for code in (colours.negative, colours.inset, colours.positive)]
    )
    places = np.linspace(-1, 1, 2 * SHADES + 1)
    red, green, blue = (np.interp(places, [-1, 0, 1], stops[:, i]).astype(int) for i in range(3))
    return np.append(0xFF000000 | red << 16 | green << 8 | blue, 0xFFE0B000).astype(np.uint32)


def as_grid(array: Array) -> Array:
    """Any array as a matrix: a vector is a row."""
    if array.ndim < 2:
        return array.reshape(1, array.size)
    return array.reshape(len(array), prod(array.shape[1:]))


def tiles(rect: QRectF, array: Array) -> list[QRectF]:
    """Where each slice of a tensor is drawn, in the arrangement that gives the squarest cells.

    If they do not all fit, these are the first ones, and room is left to say how many follow.
    """
    width, height = rect.width() + TILE_GAP, rect.height() + TILE_GAP
    most_across, most_down = (max(int(n // (SMALLEST_TILE + TILE_GAP)), 1) for n in (width, height))
    count, (rows, columns) = slice_count(array), array.shape[-2:]
    if count > most_across * most_down:
        across, down = most_across, most_down
        count = max(across * down - 2, 1)
    else:
        ways = [(ceil(count / down), down) for down in range(1, min(most_down, count) + 1)]
        across, down = max(
            (way for way in ways if way[0] <= most_across),
            key=lambda way: min(width / way[0] / columns, height / way[1] / rows),
        )
    width, height = width / across, height / down
    corners = (
        rect.topLeft() + QPointF(n % across * width, n // across * height) for n in range(count)
    )
    return [QRectF(at.x(), at.y(), width - TILE_GAP, height - TILE_GAP) for at in corners]


def _draw_slices(
    painter: QPainter, rect: QRectF, array: Array, scale: float, numbers: bool
) -> None:
    places = tiles(rect, array)
    for number, tile in enumerate(places):
        draw_cells(painter, tile, slice_at(array, number)[1], scale, numbers, 9)
        draw_box(painter, tile, None, pen(theme().wire, 0.5), 0)
    if more := slice_count(array) - len(places):
        rest = QRectF(places[-1].topRight(), rect.bottomRight())
        draw_text(painter, rest, f"+{more}", theme().muted, 9)


def _number_width(text: str, pixels: int) -> float:
    """All digits are equally wide, so there are few widths to measure."""
    return text_width(text.translate(_ZEROS), pixels)


@lru_cache(8192)
def fitted_number(value: float, width: float, pixels: int) -> str:
    """A number with as many digits as fit in `width`."""
    room = width / text_width("0", pixels)
    for digits in range(min(max(int(room - 0.5), 1), 4), 0, -1):
        text = format_number(value, digits)
        if _number_width(text, pixels) <= width:
            break
        short = text.replace("0.", ".", abs(value) < 1)
        if digits < 3 and _number_width(short, pixels) <= width:
            return short
    if _number_width(text, pixels) > width and 0 < abs(value) < 0.01:
        mantissa, exponent = f"{value:.0e}".split("e")
        text = f"{mantissa}e{int(exponent)}".replace("-", "−")
        return text if _number_width(text, pixels) <= width + 1 else NEARLY_0
    return text


def _fitted_numbers(grid: Array, width: float, pixels: int) -> tuple[list[str], int]:
    """The cells' texts, and the size of their type.

    There are no texts at all if a number that matters in this grid would have to be shown as ≈0.
    """
    values, small = grid.ravel().tolist(), largest_size(grid) / 100
    for size in range(pixels, SMALLEST_NUMBER - 1, -1):
        texts = [fitted_number(value, width, size) for value in values]
        if all(text != NEARLY_0 or abs(v) < small for text, v in zip(texts, values, strict=True)):
            return texts, size
    return [], pixels


def _share(value: float) -> str:
    if 0 < abs(value) < 0.005:
        return NEARLY_0
    return f"{value:.2f}" if value and np.isfinite(value) else format_number(value)


def cell_width(array: Array) -> float:
    """The least width of a cell that shows its number. Small whole numbers need less."""
    array = np.asarray(array, float)
    if not 0 < array.size <= 400 or not ((np.abs(array) < 100) & (array == np.floor(array))).all():
        return NUMBER_WIDTH
    longest = max(len(str(int(end))) for end in (array.min(), array.max()))
    return min(7 * longest + 6, NUMBER_WIDTH)


def shows_numbers(rect: QRectF, grid: Array) -> bool:
    return bool(
        rect.height() >= NUMBER_HEIGHT * grid.shape[0]
        and rect.width() >= cell_width(grid) * grid.shape[1]
    )


def draw_cells(
    painter: QPainter,
    rect: QRectF,
    array: Array,
    scale: float | None = None,
    numbers: bool = True,
    pixels: int = 10,
    as_shares: bool = False,
) -> None:
    """With `as_shares`, the entries are parts of 1, such as weights, and have two decimals."""
    grid = as_grid(array)
    if not grid.size:
        return
    if array.ndim > 2:
        _draw_slices(painter, rect, array, largest_size(array) if scale is None else scale, numbers)
        return
    rows, columns = grid.shape
    width, height, texts = rect.width() / columns, rect.height() / rows, list[str]()
    if numbers and shows_numbers(rect, grid):
        if as_shares:
            texts = [_share(value) for value in grid.ravel().tolist()]
        else:
            texts, pixels = _fitted_numbers(grid, width - 4, pixels)
    sample = grid[
        :: ceil(rows / max(2 * rect.height(), 1)), :: ceil(columns / max(2 * rect.width(), 1))
    ]
    with np.errstate(all="ignore"):
        # Behind numbers the colours stay pale enough to read on.
        strength = SHADES * (0.55 if texts else 1)
        shades = sample / ((largest_size(grid) if scale is None else scale) or 1)
        shades = np.minimum(np.maximum(shades, -1), 1) * strength + (SHADES + 0.5)
    # fmin turns each NaN into NOT_A_NUMBER. It changes no real shade, as those are all lower.
    levels = np.fmin(shades, NOT_A_NUMBER).astype(np.uint8)
    colours = _palette(theme()).take(levels)
    image = QImage(colours.data, levels.shape[1], levels.shape[0], QImage.Format.Format_RGB32)
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        painter.drawImage(rect, image)
    else:  # Viewers of SVG and PDF blur a small image when they enlarge it.
        painter.drawImage(
            rect,
            image.scaled(
                max(levels.shape[1], 4 * ceil(rect.width())),
                max(levels.shape[0], 4 * ceil(rect.height())),
            ),
        )
    left, top = rect.left(), rect.top()
    if min(width, height) >= 7 and texts:
        painter.setPen(pen(theme().pane))
        lines = [
            QLineF(left + i * width, top, left + i * width, rect.bottom())
            for i in range(1, columns)
        ]
        painter.drawLines(
            lines
            + [
                QLineF(left, top + i * height, rect.right(), top + i * height)
                for i in range(1, rows)
            ]
        )
    if texts:
        painter.setFont(font(pixels))
        painter.setPen(colour(theme().text))
        for place, text in enumerate(texts):
            row, column = divmod(place, columns)
            cell = QRectF(left + column * width - 4, top + row * height - 2, width + 8, height + 4)
            painter.drawText(cell, CENTRE, text)


def draw_scale(painter: QPainter, rect: QRectF, scale: float, signed: bool = True) -> None:
    """Draw the legend of a heat map."""
    end = format_number(scale, 2)
    margin = text_width(f"−{end}", 10) + 4
    if rect.width() < 2 * margin + 24:
        draw_text(painter, rect, f"±{end}", theme().muted, 10)
        return
    draw_text(painter, rect, f"−{end}" if scale and signed else "0", theme().muted, 10, LEFT)
    draw_text(painter, rect, end, theme().muted, 10, RIGHT)
    bar = QRectF(rect.left() + margin, rect.center().y() - 3, max(rect.width() - 2 * margin, 4), 6)
    draw_cells(painter, bar, np.linspace(-int(signed), 1, 65), numbers=False)


def cell_at(rect: QRectF, array: Array, point: QPointF) -> tuple[int, ...] | None:
    """The index of the entry under a point."""
    if not rect.contains(point) or not array.size:
        return None
    if array.ndim > 2:
        for number, tile in enumerate(tiles(rect, array)):
            if inside := cell_at(tile, slice_at(array, number)[1], point):
                return *map(int, np.unravel_index(number, array.shape[:-2])), *inside
        return None
    rows, columns = as_grid(array).shape
    row = min(int((point.y() - rect.top()) / rect.height() * rows), rows - 1)
    column = min(int((point.x() - rect.left()) / rect.width() * columns), columns - 1)
    return tuple(map(int, np.unravel_index(row * columns + column, array.shape)))


def cell_rect(rect: QRectF, array: Array, flat: int) -> QRectF:
    rows, columns = as_grid(array).shape
    width, height = rect.width() / columns, rect.height() / rows
    return QRectF(
        rect.left() + flat % columns * width, rect.top() + flat // columns * height, width, height
    )


def entry_text(array: Array, entry: tuple[int, ...]) -> str:
    """The exact value, with its index as the equations would write it."""
    place = f"[{', '.join(map(str, entry))}]" if entry else ""
    return f"{place} = {float(array[entry]) + 0.0!r}"
