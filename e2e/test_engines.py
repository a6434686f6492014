"""One visit in each of the other engines, under the host's headers."""

import pytest

from e2e.firefox import firefox
from e2e.hosts import running
from e2e.screens import EVL
from e2e.webkit import webkit
from parlour.records.links import fragment
from parlour.site import output
from parlour.site.files import read_tree
from parlour.site.headers import Headers
from parlour.site.server import Server

WAIT_FOR = """async selector => {
    for (let tries = 0; !document.querySelector(selector); tries++) {
        const failed = document.querySelector("#boot-failure:not([hidden])") || tries > 1200;
        if (failed) throw new Error(`No ${selector} in: ${document.body.innerText}`);
        await new Promise(later => setTimeout(later, 50));
    }
    document.querySelector(selector).scrollIntoView({ block: "center" });
}"""

CATCH_DOWNLOAD = """() => {
    const link = URL.createObjectURL;
    HTMLAnchorElement.prototype.click = () => {};
    window.png = new Promise(resolve => {
        URL.createObjectURL = blob => (blob.type === "image/png" && resolve(blob), link(blob));
    });
}"""

COLOURS_IN_PNG = """async () => {
    const image = await createImageBitmap(await png);
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    return new Set(new Uint32Array(data.buffer)).size;
}"""

PLAY_IN_EMBED = """url => new Promise(resolve => {
    const frame = Object.assign(document.createElement("iframe"), { src: url, height: 600 });
    addEventListener("message", ({ data }) => {
        const move = { parlour: 1, type: "play", move: "c2" };
        if (data.type === "ready") frame.contentWindow.postMessage(move, "*");
        if (data.type === "move" && data.seat === 2) resolve(data.at);
    });
    document.body.append(frame);
})"""


@pytest.mark.long
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_games_a_reload_analysis_a_picture_an_embed_and_no_network(
    engine, site_dir, elsewhere, tmp_path
):
    def go(**keys):
        tab.run("hash => { location.hash = hash }", fragment(**keys))

    def see(selector):
        tab.run(WAIT_FOR, selector)

    def click(*selectors):
        for selector in selectors:
            see(selector)
            tab.click(selector)

    def play_both_games():
        go(game="evenglow", seats="human,bot5", deck="1 2 3 4", seed_card=1)
        click('[data-tap="1m12"]', "#tap-end", "#keep")
        see('[data-played="2"]')
        go(game="evl", seats="human,bot5")
        click('[data-played="0"] [data-cell=c2]')
        see('[data-played="2"]')

    (blog := tmp_path / "blog").mkdir()
    (blog / "index.html").write_text("<!doctype html><body>")
    (profile := tmp_path / "profile").mkdir()
    with engine(profile) as tab:
        with running(Server(read_tree(site_dir), Headers(output.netlify_toml()))) as server:
            tab.goto(elsewhere(blog))
            embed = server.url + fragment(game="evl", seats="human,bot5", embed="play")
            assert tab.run(PLAY_IN_EMBED, embed) == 2

            tab.goto(server.url)
            see("[data-offline=ready]")
            play_both_games()
            tab.reload()
            see('[data-played="2"]')

            go(page="analysis", record=EVL.record(), at=20)
            click(".lines li button")
            see('[data-played="21"]')
            go(page="studio", record=EVL.record(), at=20)
            tab.run(CATCH_DOWNLOAD)
            click('[data-do$=":png"]')
            assert tab.run(COLOURS_IN_PNG) > 100
            go(page="settings")

        server.files = {}  # A connection that is being kept alive outlasts the server.
        tab.reload()
        see("body[data-ready]")
        play_both_games()
