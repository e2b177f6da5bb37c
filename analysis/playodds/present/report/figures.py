"""Draw a report's figures as SVG, PNG and PDF. The same figure always gives the same bytes."""

import io
import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from matplotlib import figure as canvases
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from playodds.present import charts, lettering
from playodds.present.report.page import Figure
from playodds.support import progress
from playodds.support.messages import Message

WIDTH = 5.4  # inches: narrow, so that text stays readable when a phone shrinks the figure
_TITLE_LINE = 0.2  # inches
_STYLE = {
    "font.size": 10.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "playodds",
    "text.parse_math": False,
    "hatch.linewidth": 0.8,
}
_DPI = 200
# With the entries that would hold a date or a version.
_VECTOR_FORMATS: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
DRAWING = Message("Drawing figures")
_settings = threading.RLock()


def images_of(figures: Sequence[Figure], titles: bool) -> dict[str, bytes]:
    """Every file by name."""
    images: dict[str, bytes] = {}
    lacking: set[str] = set()
    with ThreadPoolExecutor(1) as packer:
        pngs = {}
        for figure in progress.steps(figures, DRAWING()):
            with house_style():
                canvas = _drawn(figure, titles)
                lacking |= set(lettering.find_fonts(canvas))
                pngs[f"{figure.name}.png"] = packer.submit(_png_of, _pixels_of(canvas))
                canvas.set_layout_engine(None)  # the PNG's layout serves the others
                for kind, metadata in _VECTOR_FORMATS.items():
                    canvas.savefig(image := io.BytesIO(), format=kind, metadata=metadata)
                    images[f"{figure.name}.{kind}"] = image.getvalue()
    lettering.warn_of_boxes("".join(sorted(lacking)))
    return images | {name: png.result() for name, png in pngs.items()}


@contextmanager
def house_style() -> Iterator[None]:
    """matplotlib's settings and the warning filters belong to the whole process, so threads take turns with them."""
    with _settings, style.context(["default", _STYLE]), warnings.catch_warnings():
        # Missing letters get one warning for the whole report.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support|No installed font")
        yield


def _drawn(figure: Figure, titled: bool) -> canvases.Figure:
    title = charts.wrapped(figure.title.rstrip("."), 52, 5) if titled else []
    # A figure's height allows for a title of two lines.
    canvas = canvases.Figure((WIDTH, figure.height + _TITLE_LINE * (len(title) - 2)), _DPI, layout="constrained")
    FigureCanvasAgg(canvas)  # one renderer for all measuring
    figure.draw(canvas.subplots())
    for ax in canvas.axes:
        lettering.localise_ticks(ax)
    if title:
        canvas.suptitle("\n".join(title), x=0.015, ha="left", fontsize=11, fontweight="bold")
    canvas.supxlabel(textwrap.fill(figure.note, 80), x=0.015, ha="left", fontsize=8.5, color="#444444")
    return canvas


def _pixels_of(canvas: canvases.Figure) -> Image.Image:
    drawing: Any = canvas.canvas
    drawing.draw()
    return Image.frombuffer("RGBA", drawing.get_width_height(), drawing.buffer_rgba()).convert("RGB")


def _png_of(pixels: Image.Image) -> bytes:
    """In 256 colours, which a chart does not outgrow: the page carries every PNG, and this more than halves them."""
    pixels.quantize(method=Image.Quantize.MAXCOVERAGE).save(image := io.BytesIO(), "png", dpi=(_DPI, _DPI))
    return image.getvalue()
