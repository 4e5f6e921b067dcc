"""Pictures and the web page, as other programs see them."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from gradient_core import InputError, Sentence, load, parse
from gradient_core.arrays import format_number
from gradient_core.export import TooLarge
from gradient_explorer.exporting.formats import export
from gradient_explorer.paint.theme import LIGHT

pytestmark = pytest.mark.usefixtures("qapp")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext")
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
HOSTILE = '</script><script>document.title="x"</script><!-- & \x07'


def with_hostile_words(lesson):
    sentence = Sentence.from_words(["<b>&", "</script>", "a\x01"], ["O"] * 3)
    return replace(load(lesson), sentence=sentence, title=HOSTILE)


def svg_text(path):
    return [each.text for each in ElementTree.parse(path).findall(".//{*}text")]


def pdf_pages(path):
    done = subprocess.run(
        ["pdftotext", path, "-"], capture_output=True, encoding="utf-8", check=True
    )
    return [" ".join(page.split()) for page in done.stdout.split("\f")[:-1]]


def test_an_svg_shows_the_step_that_was_asked_for(tmp_path):
    model, path = parse("x = 4\ny = x ** 3"), tmp_path / "a.svg"
    export(model, path, step=0)
    assert "not yet" in svg_text(path)
    assert "48" not in svg_text(path)
    for subject in ("graph", "inspector"):
        export(model, path, subject)
        assert "48" in svg_text(path)


def test_words_stay_text_in_the_timeline(tmp_path):
    export(with_hostile_words("rnn"), tmp_path / "a.svg", "timeline")
    assert {"<b>&", "</script>", "+ from the future"} <= set(svg_text(tmp_path / "a.svg"))


def test_a_png_is_cropped_and_three_times_as_sharp(tmp_path):
    export(load("chain-rule"), tmp_path / "a.png")
    export(load("chain-rule"), tmp_path / "a.svg")
    image, box = QImage(str(tmp_path / "a.png")), ElementTree.parse(tmp_path / "a.svg").getroot()
    assert image.width() == pytest.approx(3 * float(box.get("viewBox").split()[2]), abs=1)
    for x in (150, image.width() - 150):
        assert len({image.pixel(x, y) for y in range(image.height())}) > 1


@needs_poppler
def test_a_pdf_has_a_page_for_each_step(tmp_path):
    export(load("chain-rule"), tmp_path / "a.pdf", "steps")
    pages, count = pdf_pages(tmp_path / "a.pdf"), len(load("chain-rule").steps())
    assert [f"step {n} of {count - 1}" in page for n, page in enumerate(pages)] == [True] * count
    assert "not yet" in pages[0]
    assert "not yet" not in pages[-1]


@needs_poppler
def test_worksheets_as_pdf_keep_the_key_apart(tmp_path):
    export(load("chain-rule"), tmp_path / "a.pdf", "worksheet", variants=2)
    titles = [
        re.search(r"worksheet \d|answer key", page)[0] for page in pdf_pages(tmp_path / "a.pdf")
    ]
    assert titles == ["worksheet 1", "worksheet 2", "answer key"]


def test_what_is_too_large_offers_the_part_in_view(tmp_path):
    chain = parse("x0 = 1\n" + "".join(f"x{n + 1} = sin(x{n})\n" for n in range(450)))
    long = parse("x = sequence(shape=99)\ns[0] = 0\ns[t] = tanh(s[t-1] + x[t])\ny = sum(s)")
    for model, subject in ((chain, "graph"), (long, "timeline")):
        with pytest.raises(TooLarge):
            export(model, tmp_path / "a.svg", subject)
    export(long, tmp_path / "a.svg", "timeline", step=150, in_view=True)
    assert str(long.steps()[150].t) in svg_text(tmp_path / "a.svg")
    assert "99" not in svg_text(tmp_path / "a.svg")
    for subject, told in (("timeline", "no steps in time"), ("curves", "no training curves")):
        with pytest.raises(InputError, match=told):
            export(load("slope"), tmp_path / "b.svg", subject)


def test_curves_leave_as_a_picture_and_as_csv(tmp_path):
    from gradient_core.training.api import train

    trained = train(load("window-basic"), [load("rnn").sentence], epochs=3)
    export(trained, tmp_path / "a.svg", "curves")
    export(trained, tmp_path / "a.csv", "curves")
    assert {"Loss", "update", f"─── {trained.training.runs[0].name}"} <= set(
        svg_text(tmp_path / "a.svg")
    )
    assert repr(trained.training.runs[0].losses[-1]) in (tmp_path / "a.csv").read_text("utf-8")


def test_the_web_page_is_self_contained_and_keeps_the_colours(tmp_path):
    export(load("neuron"), tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert not re.search(r"\b(src|href)=|url\(|@import", page)
    for role in ("upstream", "local", "downstream"):
        assert f"--{role}: {getattr(LIGHT, role)};" in page


PRESSING = """<script>
const seen = [];
for (const key of %s) {
  dispatchEvent(new KeyboardEvent("keydown", { key }));
  const cells = [...document.querySelectorAll(".product .downstream td")].map((c) => c.textContent);
  const gradients = [...document.querySelectorAll(".card .gradient")].map((div) => div.textContent);
  const title = document.querySelector("h1").textContent;
  seen.push([byId("counter").textContent, cells, gradients, title]);
}
add(document.body, "pre", "", JSON.stringify(seen));
</script></body>"""


@pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")
def test_the_web_page_steps_with_the_arrow_keys(tmp_path):
    document, path = with_hostile_words("rnn"), tmp_path / "a.html"
    trace = document.steps()
    export(document, path, note=HOSTILE)
    keys = ["Home", *["ArrowRight"] * len(trace), *["ArrowLeft"] * (len(trace) - 1)]
    path.write_text(
        path.read_text("utf-8").replace("</body>", PRESSING % json.dumps(keys)), "utf-8"
    )
    flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --dump-dom""".split()  # noqa: SIM905
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    words = [BROWSER, *flags, f"--user-data-dir={tmp_path / 'profile'}", path.as_uri()]
    page = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<pre[^>]*>(.*)</pre>", page, re.S)[1]))
    there, back = seen[: len(trace)], seen[len(trace) :]
    assert there == back[::-1]
    for step, (counter, cells, _, title) in zip(trace, there, strict=True):
        assert (counter, title) == (f"{step.phase}, step {step.index} of {len(trace) - 1}", HOSTILE)
        if step.message and step.message.source != "E":
            assert cells == [format_number(entry) for entry in step.downstream.ravel()]
    assert set(there[0][2]) == {"", "∂ not yet"}
    assert not [text for text in there[-1][2] if "not yet" in text or "so far" in text]
