"""The languages of this site, and their catalogues."""

import js
from pyodide.ffi import JsException


def languages() -> dict[str, str]:
    return dict(js.parlour.build.languages.to_py())


def preferred_languages() -> list[str]:
    return list(js.navigator.languages)


def parts_arrived(code: str) -> int:
    return int(js.parlour.catalogues.held(code).length)


def catalogue_parts(code: str) -> list[bytes]:
    return [part.to_bytes() for part in js.parlour.catalogues.held(code)]


async def fetch_catalogue(code: str) -> bool:
    try:
        await js.parlour.catalogues.fetchWhole(code)
    except JsException:
        return False
    return True


def set_language(code: str) -> None:
    js.parlour.catalogues.show(code)
