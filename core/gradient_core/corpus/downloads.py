"""Fetches a source's files once, checks them against their checksums, and keeps them."""

import hashlib
import os
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from gradient_core.corpus.corpus import Dataset
from gradient_core.corpus.sources import SOURCES, PinnedFile, Source
from gradient_core.errors import InputError, excerpt, located, suggestion
from gradient_core.files.disk import write_atomically
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish, in_thread

HOST = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = 20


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


def download_stages(source: Source) -> Work[Dataset]:
    """Fetch the source's files and read them. Its progress is the share of the bytes received."""
    earlier = 0
    for file in source.files:
        # A daemon, so that a server that does not answer cannot keep the program from closing.
        if data := (yield from in_thread(_fetching(source, file, earlier), daemon=True)):
            write_atomically(_cached(file), data)
        earlier += file.size
        yield earlier / source.size
    dataset = yield from source.read([_cached(file) for file in source.files])
    return replace(dataset, name=source.name, credit=source.credit)


def _is_whole(file: PinnedFile, data: bytes | bytearray) -> bool:
    return hashlib.sha256(data).hexdigest() == file.sha256


def _fetching(source: Source, file: PinnedFile, earlier: int) -> Work[bytes | None]:
    """The file's bytes, or None if the cache has them. `earlier` bytes of the source are in.

    The bytes stay in memory until they are all there, so a failure leaves nothing on disk.
    """
    path, received = _cached(file), bytearray()
    with located(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and _is_whole(file, path.read_bytes()):
            return None

    import requests

    url = f"{HOST}/{source.folder}/{file.name}"
    try:
        with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            for chunk in response.iter_content(16_384):
                received += chunk
                if len(received) > file.size:
                    break
                yield (earlier + len(received)) / source.size
    except OSError as error:  # All the errors of requests are of this kind.
        raise InputError(_cause_of(error, bool(received)), file=file.name) from error
    if not _is_whole(file, received):
        cause = Phrase("what arrived does not match the published checksum, so it was not kept")
        raise InputError(cause, file=file.name)
    return bytes(received)


def _cause_of(error: OSError, had_begun: bool) -> str:
    """Why a download failed. The error is never quoted, since it may hold a proxy's password."""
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
