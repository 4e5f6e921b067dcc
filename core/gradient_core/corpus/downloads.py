"""Fetches a source's files once, checks them against their checksums, and keeps them."""

import os
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Thread
from typing import BinaryIO

from gradient_core.corpus.model import Dataset
from gradient_core.corpus.sources import SOURCES, PinnedFile, Source
from gradient_core.engine.program import Work, finish
from gradient_core.errors import InputError, excerpt, located, suggestion
from gradient_core.phrases import Phrase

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
                progress(earlier + transfer.received)
                yield
        finally:
            transfer.is_wanted = False
        outcome.result()
        paths.append(transfer.path)
        progress(earlier := earlier + file.size)
    return replace((yield from source.read(paths)), name=source.name, credit=source.credit)


@dataclass
class _Transfer:
    """One file on its way. pooch writes through it, so it can count the bytes and give up."""

    url: str
    file: PinnedFile
    path: Path
    received: int = 0
    is_wanted: bool = True
    _partial: BinaryIO | None = None

    def run(self, outcome: Future[None]) -> None:
        try:
            with located(self.path):
                self._retrieve()
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    def _retrieve(self) -> None:
        import pooch
        import requests

        def downloader(url: str, partial: str, _: object) -> None:
            with Path(partial).open("wb") as self._partial:
                pooch.HTTPDownloader(chunk_size=16_384, timeout=TIMEOUT_SECONDS)(url, self, None)

        pooch.get_logger().setLevel("WARNING")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        checksum = f"sha256:{self.file.sha256}"
        try:
            pooch.retrieve(self.url, checksum, self.path.name, self.path.parent, None, downloader)
        except requests.HTTPError as error:
            status = getattr(error.response, "status_code", "")
            cause = Phrase(
                "the server answered with error {status}; try again later", status=status
            )
            raise InputError(cause, file=self.file.name) from error
        except requests.RequestException as error:
            cause = (
                Phrase("the connection broke off; try again")
                if self.received
                else Phrase(
                    "the server cannot be reached. Are you offline? The starter corpus and your "
                    "own files need no connection"
                )
            )
            raise InputError(cause, file=self.file.name) from error
        except ValueError as error:
            cause = Phrase("what arrived does not match the published checksum, so it was not kept")
            raise InputError(cause, file=self.file.name) from error

    def write(self, chunk: bytes) -> None:
        self.received += len(chunk)
        if not self.is_wanted or self.received > self.file.size or self._partial is None:
            raise ValueError("the transfer was cancelled, or is longer than the file")
        self._partial.write(chunk)

    def flush(self) -> None:
        """pooch calls this after each chunk; closing the file is soon enough."""
