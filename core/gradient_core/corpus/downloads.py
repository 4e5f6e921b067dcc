"""Fetches a source's files once, checks them against their checksums, and keeps them."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from pathlib import Path
from threading import Thread

from gradient_core.corpus.corpus import Dataset
from gradient_core.corpus.sources import SOURCES, PinnedFile, Source
from gradient_core.errors import InputError, excerpt, located, suggestion
from gradient_core.files.disk import write_atomically
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish

HOST = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = 20
_POLL_SECONDS = 0.004


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    home = os.environ.get("GRADIENT_EXPLORER_HOME")
    return Path(home or user_cache_path("gradient-explorer", appauthor=False), "downloads")


def _cached(file: PinnedFile) -> Path:
    return cache_folder() / f"{file.sha256[:12]}-{file.name}"


def is_cached(source: Source) -> bool:
    """Whether its files are there. Their checksums are checked each time they are used."""
    return all(os.path.isfile(_cached(file)) for file in source.files)  # noqa: PTH113 (never raises)


def download(name: str) -> Dataset:
    """The source of this name, from the cache if it is there."""
    for source in SOURCES:
        if source.name.lower() == name.lower():
            return finish(download_stages(source))
    hint = suggestion(name, [source.name for source in SOURCES])
    raise InputError('there is no download named "{name}"{hint}', name=excerpt(name), hint=hint)


def download_stages(
    source: Source, progress: Callable[[int], object] = lambda received: None
) -> Work[Dataset]:
    """`progress` hears how many of `source.size` bytes are in. Dropping the work cancels it."""
    paths, earlier = [], 0
    for file in source.files:
        transfer = _Transfer(f"{HOST}/{source.folder}/{file.name}", file, _cached(file))
        outcome: Future[None] = Future()
        # A daemon, so that a server that does not answer cannot keep the program from closing.
        Thread(target=transfer.run, args=(outcome,), daemon=True).start()
        try:
            while not wait([outcome], _POLL_SECONDS).done:
                progress(earlier + len(transfer.received))
                yield
        finally:
            transfer.is_wanted = False
        outcome.result()
        if transfer.received:
            write_atomically(transfer.path, bytes(transfer.received))
        paths.append(transfer.path)
        progress(earlier := earlier + file.size)
    return replace((yield from source.read(paths)), name=source.name, credit=source.credit)


@dataclass
class _Transfer:
    """One file on its way. It stays in memory until it is whole, so a failure leaves nothing."""

    url: str
    file: PinnedFile
    path: Path
    received: bytearray = field(default_factory=bytearray)
    is_wanted: bool = True

    def run(self, outcome: Future[None]) -> None:
        try:
            with located(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if not (self.path.is_file() and self._is_whole(self.path.read_bytes())):
                    self._fetch()
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    def _is_whole(self, data: bytes | bytearray) -> bool:
        return hashlib.sha256(data).hexdigest() == self.file.sha256

    def _fetch(self) -> None:
        import requests

        try:
            with requests.get(self.url, stream=True, timeout=TIMEOUT_SECONDS) as response:
                response.raise_for_status()
                for chunk in response.iter_content(16_384):
                    self.received += chunk
                    if not self.is_wanted or len(self.received) > self.file.size:
                        break
        except OSError as error:  # All the errors of requests are of this kind.
            raise InputError(_cause_of(error, bool(self.received)), file=self.file.name) from error
        if not self._is_whole(self.received):
            cause = Phrase("what arrived does not match the published checksum, so it was not kept")
            raise InputError(cause, file=self.file.name)


def _cause_of(error: OSError, had_begun: bool) -> str:
    """It never quotes the error, which may hold the address of a proxy with its password."""
    from requests import exceptions

    if had_begun:
        return Phrase("the connection broke off; try again")
    status = getattr(getattr(error, "response", None), "status_code", None)
    proxy_faults = (exceptions.ProxyError, exceptions.InvalidURL, exceptions.InvalidSchema)
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED or isinstance(error, proxy_faults):
        return Phrase(
            "the proxy cannot be reached, or does not let the download through. Check its address "
            "and your password, in HTTPS_PROXY or in the system's settings"
        )
    if "CERTIFICATE_VERIFY_FAILED" in str(error) or "CA certificate bundle" in str(error):
        return Phrase(
            "the server's certificate cannot be verified. Check the computer's clock; if your "
            "network inspects its traffic, set REQUESTS_CA_BUNDLE to the file of its certificate"
        )
    if isinstance(error, exceptions.SSLError):
        return Phrase(
            "no secure connection could be made. A proxy, a sign-in page or a faulty certificate "
            "file may be in the way"
        )
    if status:
        return Phrase("the server answered with error {status}; try again later", status=status)
    return Phrase(
        "the server cannot be reached. Are you offline? The starter corpus and your "
        "own files need no connection"
    )
