"""Every format: those of the core, the web page, and pictures. Only pictures import Qt."""

from functools import partial
from typing import TYPE_CHECKING

from gradient_core.export import core_formats as core
from gradient_core.export.request import Format, Request
from gradient_core.work import Work
from gradient_explorer.exporting.web_page import replay_stages

if TYPE_CHECKING:
    from gradient_explorer.exporting.pictures import View

PICTURE_ENDINGS = (".svg", ".png", ".pdf")
SUBJECTS = ("graph", "inspector", "timeline", "curves")
#: The PDFs of many pages.
BOOKLETS = ("steps", "worksheet")


def _drawn(view: "View | None", ending: str, kind: str, request: Request) -> Work[bytes]:
    from gradient_explorer.exporting.devices import drawing_stages

    return drawing_stages(request, view, ending, kind)


def all_formats(view: "View | None" = None) -> list[Format]:
    drawn = [(ending, subject) for ending in PICTURE_ENDINGS for subject in SUBJECTS]
    drawn += [(".pdf", kind) for kind in BOOKLETS]
    return [
        *core.FORMATS,
        Format(".html", "replay", replay_stages),
        *(Format(ending, kind, partial(_drawn, view, ending, kind)) for ending, kind in drawn),
    ]


FORMATS = all_formats()
#: `gradient_core.export.export`, with every format.
export = partial(core.export, formats=FORMATS)
