"""Where a block may stand in a post, what it may hold, and which files it may read."""

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import parlour
from parlour.publish.block import Block
from parlour.site.cli import main
from parlour.site.markdown import render

RECORD = '[Game "EVL"] c2'
BLOCK = f"```parlour\n{RECORD}\n```\n"


def by_extension(post, **settings):
    extensions = ["parlour", "extra"]
    return markdown.markdown(post, extensions=extensions, extension_configs={"parlour": settings})


@pytest.fixture(params=["render", "extension"])
def build(request, tmp_path):
    def by_command(post):
        return MarkdownIt("commonmark").render(render(post, tmp_path))

    chosen = by_command if request.param == "render" else by_extension
    return lambda post: BeautifulSoup(chosen(post), "html.parser")


def indented(text, prefix):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "above",
    [
        "<details>\n<summary>The answer</summary>\n",
        '<details markdown="1"><summary>The answer</summary>\n',
        "<details> <!-- shut -->\n",
        "<!-- shut -->\n<details>\n",
    ],
)
def test_a_block_directly_under_html_is_a_figure(build, above):
    page = build(f"{above}{BLOCK}</details>\n")
    assert (len(page.select("details > figure > svg")), "```" in page.text) == (1, False)


@pytest.mark.parametrize(
    "around", ["<!--\n{}-->", "<div>\n<!--\n\n{}-->\n</div>", "<pre>\n{}</pre>"]
)
def test_a_block_that_is_commented_out_or_shown_as_code_is_left_alone(tmp_path, around):
    assert render(post := around.format(BLOCK), tmp_path) == post


@pytest.mark.parametrize(
    "front",
    [
        "---\nsummary: >\n  <p>Hello</p>\n---\n",
        "---\r\nhead: |\r\n  <script src=a>\r\n  ```\r\n---\r\n",
        "+++\nsummary = '''\n<!--\n'''\n+++\n",
        "---\n",
    ],
)
def test_a_block_directly_after_front_matter_is_a_figure(tmp_path, front):
    rendered = render(front + BLOCK + "---\n", tmp_path)
    assert rendered.startswith(front + "\n<figure")


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("quoting", ["", "> "])
@pytest.mark.parametrize(
    ("one", "two", "indent"), [("1.", "2.", 3), ("1.", "2.", 4), ("-", "-", 2)]
)
def test_a_block_in_a_list_leaves_it_one_list(build, one, two, indent, quoting, gap):
    inside = indented(BLOCK + gap + "After.\n", " " * indent)
    page = build(indented(f"{one} One\n{gap}{inside}{gap}{two} Two\n", quoting))
    (listing,) = page.select("ol, ul")
    first, second = listing.select("li")
    assert (len(first.select("figure")), "After." in first.text) == (1, True)
    assert second.text.strip() == "Two"


@pytest.mark.parametrize("odd", "\u2028\u2029\x85\v\f")
def test_a_word_processors_line_break_in_a_caption_is_a_space(odd):
    block = Block.read(f"caption: One{odd}Note: two\n  three{odd}four\nsrc: a.txt{odd}at: 2")
    assert block == Block(src="a.txt", at=2, caption="One Note: two three four")
    assert (
        Block.read(f"alt: One{odd}at: 1{odd}{RECORD}")[2:]
        == Block.read(f"alt: One\nat: 1\n{RECORD}")[2:]
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("src: a.txt\ncaption: One\ntwo", 'line 3: "two" has no key'),
        (f"src: a.txt\n{RECORD}", "not both"),
    ],
)
def test_a_refused_block_is_told_what_is_wrong(text, says):
    with pytest.raises(parlour.BadOption, match=says):
        Block.read(text)


@pytest.fixture
def posts(tmp_path):
    (folder := tmp_path / "posts").mkdir()
    for file in (tmp_path / "posts-private.txt", folder / "own.txt"):
        file.write_text(RECORD)
    (folder / "out.txt").symlink_to(tmp_path / "posts-private.txt")
    (folder / "in.txt").symlink_to("own.txt")
    (folder / "up").symlink_to(tmp_path)
    return folder


@pytest.mark.parametrize(
    ("src", "inside"),
    [
        *((src, True) for src in ("own.txt", "in.txt", "../posts/own.txt", "{}/own.txt")),
        *((src, False) for src in ("../posts-private.txt", "{}-private.txt", "out.txt")),
        ("up/posts-private.txt", False),
    ],
)
def test_src_may_lead_anywhere_unless_it_is_confined(posts, capsys, src, inside):
    post, file = f"```parlour\nsrc: {src.format(posts)}\n```\n", posts / "post.md"
    file.write_text(post)
    assert main(["render", str(file)]) == 0
    assert main(["render", str(file), "--src-root", str(posts)]) == (not inside)
    assert ("src must stay inside" in capsys.readouterr().err) != inside
    assert "<figure" in by_extension(post, base_path=str(posts))
    if inside:
        assert "<figure" in by_extension(post, base_path=str(posts), src_root=str(posts))
    else:
        with pytest.raises(parlour.BadRecord, match="src must stay inside"):
            by_extension(post, base_path=str(posts), src_root=str(posts))


@pytest.mark.parametrize(
    ("post", "depth"),
    [
        (f"1. {indented(BLOCK, '   ').lstrip()}   After.\n2. Two\n", "ol"),
        (f"1. One\n{indented(BLOCK * 2, '   ')}2. Two\n", "ol"),
        (f"- Out\n    1. One\n{indented(BLOCK, ' ' * 7)}    2. Two\n", "ul ol"),
    ],
)
def test_a_block_that_opens_an_item_or_is_one_of_two_or_is_nested(build, post, depth):
    (listing,) = build(post).select(depth)
    first, second = listing.select("li")
    assert (len(first.select("figure")), second.text.strip()) == (post.count("parlour"), "Two")
