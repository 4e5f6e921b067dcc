"""Paints pictures into PNG, SVG and PDF."""

import re
import sys
from collections.abc import Iterable
from contextlib import closing
from math import ceil, sqrt

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, qInstallMessageHandler
from PySide6.QtGui import QFont, QFontInfo, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from gradient_core.errors import InputError
from gradient_core.export.handouts import worksheets
from gradient_core.export.request import Request, TooLarge
from gradient_core.work import Work, as_work, in_thread
from gradient_explorer.exporting import booklets
from gradient_explorer.exporting.pictures import Picture, Studio, View
from gradient_explorer.paint.theme import LIGHT, colour, theme, use_theme
from gradient_explorer.paint.translation import tr

DPI = 96
#: Pixels of a PNG for each pixel on screen, unless that would make more than MOST_PIXELS.
SHARPNESS, MOST_PIXELS = 3, 24_000_000
#: The longest side that PDF viewers and Qt's painter accept, in pixels on screen.
LONGEST_SIDE = 19_000
Hint = QPainter.RenderHint
#: Nearly every computer has at least one of these fonts.
FONTS = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans", "sans-serif")


def _ensure_application() -> None:
    if QApplication.instance() is None:
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        # Offscreen, Qt warns of each window that it cannot tell the size limits of.
        qInstallMessageHandler(
            lambda _kind, _context, text: "SizeHints" in text or print(text, file=sys.stderr)
        )
        QApplication(["gradient-explorer", *platform]).setStyle("Fusion")
        use_theme(LIGHT)


def _paint(painter: QPainter, picture: Picture, ground: str, scale: float = 1) -> Work[None]:
    painter.setRenderHints(Hint.Antialiasing | Hint.TextAntialiasing | Hint.LosslessImageRendering)
    painter.fillRect(QRectF(QPointF(), picture.size * scale).toAlignedRect(), colour(ground))
    return picture.drawing(painter, QPointF(), scale)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def image_of(picture: Picture) -> Work[QImage]:
    width, height = picture.size.width(), picture.size.height()
    scale = min(SHARPNESS, sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    image = QImage(ceil(width * scale), ceil(height * scale), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        yield from _paint(painter, picture, theme().pane, scale)
    dots_per_metre = round(DPI * scale / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    return image


def _png(picture: Picture) -> Work[bytes]:
    image = yield from image_of(picture)

    def encoded() -> bytes:
        buffer = _buffer()
        if not QImageWriter(buffer, b"png").write(image):
            raise InputError("there is not enough memory for this picture; try .svg or .pdf")
        return bytes(buffer.data().data())

    return (yield from in_thread(as_work(encoded)))


def _font_stack(attribute: re.Match[str]) -> str:
    """Replace a font's alias, such as Sans Serif, with the real font and some fallbacks."""
    used = QFontInfo(QFont(attribute[1])).family()
    # The system fonts of macOS start with a dot, and other programs cannot use them.
    own = [used] if re.fullmatch(r"\w[\w -]*", used) else []
    *names, generic = dict.fromkeys([*own, *FONTS])
    return 'font-family="{}, {}"'.format(", ".join(f"'{name}'" for name in names), generic)


def _svg(picture: Picture, title: str) -> Work[bytes]:
    buffer, generator = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(DPI)
    generator.setSize(picture.size.toSize())
    generator.setViewBox(QRectF(QPointF(), picture.size))
    generator.setTitle(title)
    generator.setDescription(tr("Exported from Gradient Explorer"))
    with QPainter(generator) as painter:
        yield from _paint(painter, picture, theme().pane)
    # Qt writes control characters as they are, and XML forbids them.
    written = bytes(buffer.data().data()).translate(None, bytes(set(range(32)) - set(b"\t\n\r")))
    return re.sub(r'font-family="([^"]*)"', _font_stack, written.decode()).encode()


def _pdf(pages: Iterable[Picture | None], size: QSizeF, title: str, ground: str) -> Work[bytes]:
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setTitle(title)
    writer.setCreator("Gradient Explorer")
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(size * 72 / DPI, QPageSize.Unit.Point, "", exactly))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        is_first = True
        for page in pages:
            if page:
                if not is_first:
                    writer.newPage()
                yield from _paint(painter, page, ground)
                is_first = False
            yield
    return bytes(buffer.data().data())


def _checked(picture: Picture) -> Picture:
    if (side := max(picture.size.width(), picture.size.height())) > LONGEST_SIDE:
        raise TooLarge(
            "the picture is {side:,.0f} pixels across, and {limit:,} is the most",
            side=side,
            limit=LONGEST_SIDE,
        )
    return picture


def image_stages(request: Request, view: View, subject: str) -> Work[QImage]:
    """Draw a picture as an image, for the clipboard."""
    with closing(Studio(request, view)) as studio:
        picture = _checked((yield from studio.picture(subject)))
        return (yield from image_of(picture))


def drawing_stages(request: Request, view: View | None, ending: str, kind: str) -> Work[bytes]:
    _ensure_application()
    title = request.document.title
    if kind == "worksheet":
        pages = booklets.worksheet_pages(request, (yield from worksheets(request)))
        return (yield from _pdf(pages, booklets.PAPER, title, LIGHT.pane))
    with closing(Studio(request, view or View())) as studio:
        if kind == "steps":
            return (yield from _pdf(booklets.slides(studio), booklets.SLIDE, title, theme().pane))
        picture = _checked((yield from studio.picture(kind)))
        if ending == ".pdf":
            return (yield from _pdf([picture], picture.size, title, theme().pane))
        return (yield from _svg(picture, title) if ending == ".svg" else _png(picture))
