"""Every format: those of the core, the web page, and pictures. Only pictures import Qt."""

from functools import partial

from gradient_core.export import core_formats as core
from gradient_core.export.request import Format, Request
from gradient_core.work import Work
from gradient_explorer.exporting.picture_view import View
from gradient_explorer.exporting.web_page import replay_stages

PICTURE_ENDINGS = (".svg", ".png", ".pdf")
SUBJECTS = ("graph", "inspector", "timeline", "curves")
#: The PDFs of many pages.
BOOKLETS = ("steps", "worksheet")


def _drawn(view: View, ending: str, kind: str, request: Request) -> Work[bytes]:
    from gradient_explorer.exporting.devices import drawing_stages

    return drawing_stages(request, view, ending, kind)


def all_formats(view: View) -> list[Format]:
    drawn = [(ending, subject) for ending in PICTURE_ENDINGS for subject in SUBJECTS]
    drawn += [(".pdf", kind) for kind in BOOKLETS]
    return [
        *core.FORMATS,
        Format(".html", "replay", replay_stages),
        *(Format(ending, kind, partial(_drawn, view, ending, kind)) for ending, kind in drawn),
    ]


FORMATS = all_formats(View())
#: `gradient_core.export.export`, with every format.
export = partial(core.export, formats=FORMATS)
