"""The text of a figure: numbers as the reader's language writes them, and fonts for names in any script."""

import warnings
from contextvars import copy_context
from functools import cache
from typing import Any

from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.text import Text

from playodds.support.messages import ENGLISH, language, local_digits


class _InLanguage(ticker.Formatter):
    """Ticks are worded when the figure is shown, which may be after the language has been switched back."""

    def __init__(self, plain: ticker.Formatter) -> None:
        self.plain, self.context = plain, copy_context()

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.context.copy().run(self._worded, x, pos)

    def _worded(self, x: float, pos: int | None) -> str:
        text = self.plain(x, pos)
        return local_digits(text) if isinstance(self.plain, ticker.ScalarFormatter) else text

    def set_locs(self, locs: list[float]) -> None:
        self.plain.set_locs(locs)

    def get_offset(self) -> str:
        return self.context.copy().run(local_digits, self.plain.get_offset())


def localise_ticks(ax: Axes) -> None:
    if language.get() == ENGLISH:
        return
    for own in (ax, *ax.child_axes):
        for axis in (own.xaxis, own.yaxis):
            if isinstance(plain := axis.get_major_formatter(), ticker.ScalarFormatter | ticker.FuncFormatter):
                axis.set_major_formatter(_InLanguage(plain))


def find_fonts(artist: Any) -> str:
    """Give each text installed fonts for the letters that its own lacks. Returns the letters that no font has."""
    lacking: set[str] = set()
    for text in artist.findobj(Text):
        if text.get_text().isascii():
            continue
        own = _letters_in(font_manager.findfont(text.get_fontproperties()))
        families = {letter: _family_with(letter) for letter in text.get_text() if _is_missing(letter, own)}
        lacking |= {letter for letter, family in families.items() if family is None}
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *filter(None, families.values())])))
    return "".join(sorted(lacking))


def warn_of_boxes(letters: str) -> None:
    if letters:
        warnings.warn(
            f"No installed font has the letters {letters}, so PNG and PDF figures show boxes in their place. "
            "Install a font that has them, such as Noto Sans, or use the SVG.",
            stacklevel=2,
        )


def _is_missing(letter: str, font: frozenset[int]) -> bool:
    return letter.isprintable() and ord(letter) not in font


@cache
def _family_with(letter: str) -> str | None:
    # Last Resort has every letter, as a box. Emoji fonts hold bitmaps, which matplotlib cannot scale.
    fonts = (font for font in _installed() if "Last Resort" not in font.name and "Emoji" not in font.name)
    plainest = sorted(fonts, key=lambda font: (font.style != "normal", "Sans" not in font.name, font.name, font.fname))
    return next((font.name for font in plainest if ord(letter) in _letters_in(font.fname)), None)


@cache
def _installed() -> list[font_manager.FontEntry]:
    """matplotlib's list is as old as its cache, so fonts that were installed since are added."""
    known = {font.fname for font in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - known):
        try:
            font_manager.fontManager.addfont(path)
        except (OSError, RuntimeError):
            continue
    return font_manager.fontManager.ttflist


@cache
def _letters_in(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):
        return frozenset()
