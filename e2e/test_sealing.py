"""Release 2's real Nostr event, under the script that the site is built from."""

import json
import subprocess

from tests.support import FOLDER, release_2


def test_a_real_event_is_opened_and_one_of_the_same_form_is_sealed(site_dir):
    pinned = release_2("event")
    script = """
        import { seal, unseal } from "./static/js/nostr.js";
        const { secret, key, topic, text, event } = JSON.parse(process.argv[1]);
        const events = [JSON.stringify(event), seal(secret, key, topic, text, 1000, 2000)];
        const opened = events.map((sealed) => unseal(secret, topic, sealed));
        console.log(JSON.stringify([opened, JSON.parse(events[1])]));
    """
    command = ["node", "--input-type=module", "--eval", script, json.dumps(pinned)]
    opened, new = json.loads(subprocess.check_output(command, cwd=FOLDER.parent))
    old = pinned["event"]
    assert opened == [f"{old['pubkey']} {pinned['text']}"] * 2
    assert (new["kind"], new["tags"][0]) == (old["kind"], old["tags"][0])
    assert (new["created_at"], new["tags"][1:]) == (1000, [["expiration", "2000"]])
