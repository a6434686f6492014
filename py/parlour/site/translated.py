"""The files that each language other than English adds to the site."""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Mapping
from functools import cached_property

import htpy as h
from babel.messages import Catalog

from parlour.app.languages import localised
from parlour.core.house import House
from parlour.core.language import ENGLISH, OWN_NAME, speaking, tag, tr
from parlour.drawing.markup import render
from parlour.site import catalogues, messages, pages
from parlour.site.files import digest

ASSET = re.compile(
    r"assets/\w+-(first|rest|shell)-\w+\.(bin|json)"
    r"|rules/[\w-]+\.\w+\.html|manifest\.\w+\.webmanifest"
)
"""Any file that is there for one language alone."""


class Translated:
    def __init__(self, site: Mapping[str, bytes], app: str, house: House) -> None:
        """`app` is the path of the code that is downloaded before input."""
        self._site, self._app, self._house = site, app, house
        self.files: dict[str, bytes] = {}
        self.named: dict[str, str] = {}
        """The path of each part of a catalogue, by such a name as `de-first`."""
        self.names = {ENGLISH.code: str(OWN_NAME)}
        self.languages = [ENGLISH]
        self._shells: dict[str, str] = {}

    def add(self, code: str, catalog: Catalog) -> None:
        parts = {
            "first": catalogues.compiled(catalog, lambda m: (m.id, m.context) in self._first),
            "rest": catalogues.compiled(catalog, lambda m: (m.id, m.context) not in self._first),
        }
        for part, data in parts.items():
            name = f"{code}-{part}"
            self.named[name] = self._asset(name, "bin", gzip.compress(data, mtime=0))
        self.languages.append(language := catalogues.spoken_as(code, catalog))
        with speaking(language):
            self.names[code] = tr(OWN_NAME)
            shell = json.dumps(pages.worded_parts(self._house), ensure_ascii=False)
            self._shells[code] = self._asset(f"{code}-shell", "json", shell.encode())
            self.files[f"{localised('manifest')}.webmanifest"] = self._manifest(code)

    def links(self) -> str:
        """For `static/js/language.js`."""
        return render(
            h.link(
                rel="alternate",
                hreflang=tag(code),
                href=f"#lang={code}",
                data_shell=self._shells.get(code),
            )
            for code in self.names
        )

    @cached_property
    def _first(self) -> set[tuple[object, str | None]]:
        """The messages of the code that is downloaded before input."""
        archive = zipfile.ZipFile(io.BytesIO(gzip.decompress(self._site[self._app])))
        compiled = set(archive.namelist())
        return {
            (message.id, message.context)
            for message in messages.own_template()
            if any(f"{file}c" in compiled for file, _ in message.locations)
        }

    def _asset(self, name: str, suffix: str, data: bytes) -> str:
        self.files[path := f"assets/{name}-{digest({name: data})}.{suffix}"] = data
        return path

    def _manifest(self, code: str) -> bytes:
        about = tr("Play and learn the board games EVL and Evenglow.")
        words = {"lang": tag(code), "description": about}
        return json.dumps(json.loads(self._site["manifest.webmanifest"]) | words).encode()
