"""Colours for the equation language."""

import re

from PySide6.QtGui import QSyntaxHighlighter

from gradient_explorer.look.theme import colour, theme

_TOKEN = re.compile(
    r"""(?P<muted>\#.*)|(?P<local>"[^"]*"|'[^']*'|(?<!\w)\d[\d.]*(?:e[-+]?\d+)?)"""
    r"|(?P<accent>\w+(?=\())|(?P<error>\.\.\.)|(?P<carried>(?<=\[)[tT]\b)"
)
LONGEST_LINE = 2000


def utf16_length(text: str) -> int:
    """Qt counts positions in UTF-16, in which a letter such as 𝑥 takes two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for match in _TOKEN.finditer(text, 0, LONGEST_LINE):
            code = getattr(theme(), match.lastgroup or "text")
            self.setFormat(
                utf16_length(text[: match.start()]), utf16_length(match[0]), colour(code)
            )
