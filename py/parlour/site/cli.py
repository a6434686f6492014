"""The `parlour` command. A refusal is one line on standard error and a non-zero exit."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import parlour
from parlour.core.errors import about
from parlour.core.language import Language
from parlour.match import AnyMatch
from parlour.records.limits import MAX_BYTES, decode
from parlour.site import output
from parlour.site.errors import SiteError
from parlour.site.headers import Headers
from parlour.site.rules_file import read_rules
from parlour.site.server import Server

MAX_POST_BYTES = 10_000_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {_one_line(message)}\n")


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    try:
        options.run(options)
    except (parlour.Error, SiteError) as error:
        return _refuse(str(error))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _refuse(f"{where}{error.strerror or error}")
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="parlour", description="Play, publish and draw EVL and Evenglow.")
    parser.add_argument("--version", action="version", version=f"parlour {parlour.__version__}")
    names = "{serve,build,export,review,render,match}"
    commands = parser.add_subparsers(required=True, metavar=names)

    serve = commands.add_parser("serve", help="serve the app on this computer")
    serve.add_argument("--port", type=_port, default=8000, help="default 8000; 0 takes a free one")
    serve.set_defaults(run=_serve)

    build = commands.add_parser("build", help="write the static site")
    build.add_argument("folder", metavar="DIR", type=Path, help="other files in it are left alone")
    build.set_defaults(run=_build)

    draw = commands.add_parser("export", help="print a clean record, a diagram or a replay")
    draw.add_argument("file", metavar="FILE", help="a record, or - for standard input")
    draw.add_argument("--as", dest="form", required=True, choices=("record", "svg", "html"))
    draw.add_argument("--at", type=int, metavar="N", help="show the game after N moves")
    draw.add_argument("--then", default="", metavar="MOVES", help="go on from there by these moves")
    draw.add_argument("--theme", choices=("light", "dark", "auto"))
    draw.add_argument("--base-url", metavar="URL", help="where the app is, for the link to play on")
    draw.add_argument("--garden", metavar="1m", help="draw one Evenglow garden with its scoring")
    draw.set_defaults(run=_export)

    review = commands.add_parser("review", help="print a record with its costly moves marked")
    review.add_argument("file", metavar="FILE", help="a record, or - for standard input")
    review.set_defaults(run=_review)

    render = commands.add_parser("render", help="print a Markdown post with its blocks as figures")
    render.add_argument("file", metavar="POST.md", help="a post, or - for standard input")
    render.add_argument("--base-url", metavar="URL", help="where the app is, for live boards")
    render.add_argument("--assets", type=Path, metavar="DIR", help="write figures here, as files")
    render.add_argument("--assets-url", metavar="URL", help="default: DIR, relative to the post")
    render.add_argument("--src-root", type=Path, metavar="DIR", help="refuse a src outside DIR")
    render.add_argument("--page", action="store_true", help="print a whole HTML page instead")
    render.set_defaults(run=_render)

    for command in (draw, render):
        command.add_argument("--lang", metavar="CODE", help="the figures' language, such as de")

    for command in (serve, build, render):
        command.add_argument("--rules", type=Path, metavar="FILE", help="house rules, as defaults")

    about_match = "A bot is a Python file with choose(match, rng), which returns a move."
    match = commands.add_parser("match", help="play bots against each other", epilog=about_match)
    match.add_argument("game", metavar="GAME", help="evl or evenglow")
    match.add_argument(
        "players", metavar="PLAYER", nargs="+", help="for each seat: a file, levelN or random"
    )
    match.add_argument("--games", type=int, metavar="N", help="default 100; 102 for three seats")
    match.add_argument("--seed", type=int, default=0, metavar="N", help="default 0")
    match.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set a rule, such as target=7; it may be repeated",
    )
    match.add_argument("--seconds", type=float, metavar="S", help="a slower move forfeits the game")
    match.add_argument("--jobs", type=int, default=1, metavar="N", help="games at once; default 1")
    match.add_argument("--records", type=Path, metavar="DIR", help="write each game's record here")
    match.add_argument("--json", action="store_true", help="print the results as JSON")
    match.set_defaults(run=_match)
    return parser


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE, such as target=7")
    return name.strip(), value


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _site(options: argparse.Namespace) -> dict[str, bytes]:
    if not any((house := read_rules(options.rules)).values()):
        return output.site()
    from parlour.site.finishing import finished

    return finished(output.site(), house)


def _serve(options: argparse.Namespace) -> None:
    files, headers = _site(options), Headers(output.netlify_toml())
    try:
        server = Server(files, headers, options.port)
    except OSError as error:
        problem = f"cannot listen on port {options.port} ({error.strerror})"
        raise SiteError(f"{problem}; choose another with --port") from error
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"Parlour is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def _build(options: argparse.Namespace) -> None:
    output.write(_site(options), options.folder)
    print(f"Wrote the site to {options.folder}")


def _export(options: argparse.Namespace) -> None:
    from parlour.publish import export

    text = export(
        _load(options.file),
        options.form,
        at=options.at,
        then=options.then,
        theme=options.theme,
        base_url=options.base_url,
        detail=options.garden,
        language=_language(options),
    )
    _print(text.removesuffix("\n") + "\n")


def _review(options: argparse.Namespace) -> None:
    _print(parlour.review(_load(options.file)).record())


def _render(options: argparse.Namespace) -> None:
    from parlour.site.markdown import Assets, render
    from parlour.site.page import page

    post, folder = _read(options.file, MAX_POST_BYTES), Path(options.file).parent
    assets = options.assets and Assets(
        options.assets,
        options.assets_url or Path(os.path.relpath(options.assets, folder)).as_posix(),
    )
    house, language = read_rules(options.rules), _language(options)
    lang = language.code if language else ""
    with about(_name(options.file)):
        post = render(post, folder, options.base_url, assets, str, options.src_root, house, lang)
    _print(page(post, Path(options.file).stem, lang) if options.page else post)


def _match(options: argparse.Namespace) -> None:
    from tqdm import tqdm

    from parlour.arena import report
    from parlour.arena.contest import Contest, Played

    contest = Contest(
        options.game,
        options.players,
        games=options.games,
        seed=options.seed,
        options=dict(options.option),
        seconds=options.seconds,
    )
    if options.records:
        options.records.mkdir(parents=True, exist_ok=True)
    reported = set()

    def on_game(game: Played) -> None:
        if options.records:
            (options.records / report.file_name(contest, game)).write_bytes(game.record.encode())
        if game.forfeit and report.culprit(game) not in reported:
            reported.add(report.culprit(game))
            tqdm.write(report.forfeit_in_full(contest, game), sys.stderr)

    results = report.as_json if options.json else report.as_text
    try:
        contest.run(options.jobs, on_game)
    except KeyboardInterrupt:
        _print(results(contest))
        raise
    _print(results(contest))


def _language(options: argparse.Namespace) -> Language | None:
    from parlour.site import catalogues

    return None if options.lang is None else catalogues.language(options.lang)


def _load(file: str) -> AnyMatch:
    match = parlour.load(_read(file))
    for warning in match.warnings:
        print(f"parlour: {warning}", file=sys.stderr)
    return match


def _print(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def _name(file: str) -> str:
    return "standard input" if file == "-" else file


def _read(file: str, limit: int = MAX_BYTES) -> str:
    with (
        contextlib.nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source
    ):
        data = source.read(limit + 1)
    with about(_name(file)):
        return decode(data, limit)


def _refuse(message: str) -> int:
    print(f"parlour: {_one_line(message)}", file=sys.stderr)
    return 1


def _one_line(message: str) -> str:
    return " ".join(message.splitlines())
