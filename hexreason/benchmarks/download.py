"""Fetching a file whose sum is known. Nothing is kept unless the sum is right."""

import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import httpx2

from hexreason.errors import InputError
from hexreason.files.writing import replacing
from hexreason.limits import MAX_FILE_BYTES

_PATIENCE = httpx2.Timeout(30, connect=10)


def download(url: str, path: Path, sha256: str) -> None:
    try:
        with (
            httpx2.stream("GET", url, follow_redirects=True, timeout=_PATIENCE) as response,
            replacing(path) as file,
        ):
            if response.status_code != 200:
                raise _failed(url, f"the server answered {response.status_code}")
            digest = hashlib.sha256()
            for block in response.iter_bytes():
                digest.update(block)
                file.write(block)
                if file.tell() > MAX_FILE_BYTES:
                    raise _failed(url, "it is over the size limit")
            if digest.hexdigest() != sha256:
                raise _failed(url, f"its SHA-256 is {digest.hexdigest()}, not {sha256}")
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise _failed(url, str(error) or type(error).__name__) from None


def _failed(url: str, cause: str) -> InputError:
    try:
        parts = urlsplit(url)
        shown = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    except ValueError:
        shown = "from HEXREASON_DATA_URL"
    return InputError(f"cannot download {shown}: {cause}; with a copy at hand, give --data-dir")
