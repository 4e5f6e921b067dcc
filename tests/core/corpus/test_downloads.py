import os
import shutil
import ssl
import subprocess
import threading
from contextlib import closing
from pathlib import Path

import pytest
from loopback import serving

from gradient_core.corpus import downloads
from gradient_core.corpus.downloads import cache_folder, download, download_stages, is_cached
from gradient_core.corpus.reading import read_corpus
from gradient_core.corpus.sources import SOURCES
from gradient_core.errors import InputError
from gradient_core.work import finish

REDOCRED, WIKIGOLD, WNUT, KLUE, ALICE = SOURCES
LONG = b"".join(b"Name%d\tB-PER\nleft\tO\n\n" % number for number in range(5000))


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with serving(monkeypatch) as running:
        yield running


def fetched(source):
    return finish(download_stages(source))


def overheard(source, heard):
    """The download, with its progress added to `heard` in bytes."""
    with closing(download_stages(source)) as work:
        try:
            while True:
                if share := next(work):
                    heard.append(round(share * source.size))
                yield
        except StopIteration as finished:
            return finished.value


def test_a_download_is_read_credited_and_then_works_offline(server, tmp_path):
    source = server.publish(WNUT, LONG, b"Oslo\tB-LOC\n")
    assert not is_cached(source)
    heard = []
    dataset = finish(overheard(source, heard))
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
    work = overheard(source, heard)
    while not heard[-1]:
        next(work)
    assert heard[-1] < source.size
    assert list(cache_folder().iterdir()) == []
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


@pytest.fixture
def through_proxy(server, monkeypatch):
    """Sends everything to a proxy at the address that is given."""

    def set_proxy(address, scheme):
        monkeypatch.setattr(downloads, "HOST", downloads.HOST.replace("http", scheme))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv(f"{scheme}_proxy", address)

    return set_proxy


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("is_running", [True, False])
def test_a_proxy_that_wants_a_password_or_is_down(server, through_proxy, scheme, is_running):
    source, server.wants_password = server.publish(WIKIGOLD, LONG), True
    through_proxy(f"http://ann:secret@127.0.0.1:{server.server_port}", scheme)
    if not is_running:
        server.go_offline()
    with pytest.raises(InputError, match="the proxy cannot be reached, or") as caught:
        fetched(source)
    assert "secret" not in str(caught.value)
    assert list(cache_folder().iterdir()) == []


def test_a_certificate_that_is_not_trusted_and_then_is(server, monkeypatch, tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=loopback"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.tls.load_cert_chain(certificate, key)
    monkeypatch.setattr(downloads, "HOST", downloads.HOST.replace("http", "https"))
    source = server.publish(WIKIGOLD, LONG)
    for bundle in ("", str(tmp_path / "missing.pem")):
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", bundle)
        with pytest.raises(InputError, match="certificate cannot be verified"):
            fetched(source)
        assert list(cache_folder().iterdir()) == []
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    assert len(fetched(source).train) == 4500
