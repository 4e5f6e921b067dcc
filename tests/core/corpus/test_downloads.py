import os
import threading
from pathlib import Path

import pytest
from loopback import serving

from gradient_core.corpus.downloads import cache_folder, download, download_stages, is_cached
from gradient_core.corpus.reading import read_corpus
from gradient_core.corpus.sources import SOURCES
from gradient_core.engine.program import finish
from gradient_core.errors import InputError

REDOCRED, WIKIGOLD, WNUT, KLUE, ALICE = SOURCES
LONG = b"".join(b"Name%d\tB-PER\nleft\tO\n\n" % number for number in range(5000))


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with serving(monkeypatch) as running:
        yield running


def fetched(source):
    return finish(download_stages(source))


def test_a_download_is_read_credited_and_then_works_offline(server, tmp_path):
    source = server.publish(WNUT, LONG, b"Oslo\tB-LOC\n")
    assert not is_cached(source)
    heard = []
    dataset = finish(download_stages(source, heard.append))
    assert (dataset.name, len(dataset.train), len(dataset.held_out)) == ("WNUT-17", 5000, 1)
    assert dataset.credit == "WNUT-17: Derczynski et al. 2017. CC BY 4.0."
    assert heard == sorted(heard)
    assert heard[-1] == source.size
    assert is_cached(source)
    assert cache_folder().is_relative_to(tmp_path)
    server.go_offline()
    assert fetched(source) == dataset


def test_a_source_without_a_dev_part_holds_out_a_tenth(server):
    dataset = fetched(server.publish(WIKIGOLD, LONG))
    assert (len(dataset.train), len(dataset.held_out)) == (4500, 500)
    assert set(dataset.train).isdisjoint(dataset.held_out)


def test_the_book_loses_its_header_and_footer(server):
    book = "Title\r\n*** START OF IT ***\r\n\r\n‘Oh!’\r\n\r\nEnd of Project Gutenberg’s\r\nTerms"
    assert fetched(server.publish(ALICE, book.encode())).text == "'Oh!'\n"


def test_a_damaged_cache_is_fetched_again(server):
    dataset = fetched(source := server.publish(WIKIGOLD, LONG))
    next(cache_folder().iterdir()).write_bytes(b"other O\n")
    assert fetched(source) == dataset
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda server, path: server.go_offline(), "Are you offline"),
        (lambda server, path: server.files.clear(), "error 404"),
        (lambda server, path: server.files.update({path: LONG[::-1]}), "checksum"),
        (lambda server, path: server.files.update({path: LONG * 3}), "checksum"),
        (lambda server, path: setattr(server, "hangs_up", True), "broke off"),
    ],
)
def test_a_failure_says_why_and_keeps_nothing(server, fault, message):
    source = server.publish(WIKIGOLD, LONG)
    fault(server, *server.files)
    with pytest.raises(InputError, match=message):
        fetched(source)
    assert list(cache_folder().iterdir()) == []


def test_dropping_the_work_cancels_the_transfer(server):
    server.second_half.clear()
    source, heard, before = server.publish(WIKIGOLD, LONG), [0], set(threading.enumerate())
    work = download_stages(source, heard.append)
    while not heard[-1]:
        next(work)
    assert heard[-1] < source.size
    work.close()
    server.second_half.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
    assert list(cache_folder().iterdir()) == []


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean WNUT-17"):
        download("wnut17")


def test_the_published_files_match_their_pins_and_their_conversions(server):
    if not (data := os.environ.get("GRADIENT_EXPLORER_DATA")):
        pytest.skip("GRADIENT_EXPLORER_DATA is not set")
    for source, folder in zip(
        SOURCES, ["redocred", "wikigold", "wnut17", "klue", "text"], strict=True
    ):
        contents = [Path(data, folder, file.name).read_bytes() for file in source.files]
        assert server.publish(source, *contents) == source
    redocred = download("re-docred")
    assert redocred.train == read_corpus(Path(data, "redocred", "train.conll")).sentences
    assert redocred.held_out == read_corpus(Path(data, "redocred", "dev.conll")).sentences
    assert len(download("KLUE").train) == 4500
    book = download(ALICE.name).text
    assert book.startswith("ALICE'S ADVENTURES")
    assert book.endswith("THE END\n")
