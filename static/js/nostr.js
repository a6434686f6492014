// Seals messages and carries them to and from Nostr relays. It knows nothing of what they say.

import { AbstractRelay } from "nostr-tools/abstract-relay";
import { decrypt, encrypt } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey, verifyEvent } from "nostr-tools/pure";
import { hexToBytes } from "nostr-tools/utils";
import { encode } from "uqr";

// A regular kind: of two replaceable events, a relay would keep the one with the later clock.
const KIND = 8078;
const MAX_SEALED = 64_000;
const PATIENCE_MS = 5000;
const EARLY_SECONDS = 30;

let skew = 0;
let lastTime = 0;

/** Relays refuse a time that is wrong, so the site's own server is asked for the right one. */
export async function setClock() {
  const asking = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(location.pathname, asking).catch(() => null);
  const found = Date.parse(response?.headers.get("Date")) - Date.now();
  if (Math.abs(found - skew) > 10_000) [skew, lastTime] = [found, 0];
}

export function publicKey(key) {
  try {
    return getPublicKey(hexToBytes(key));
  } catch {
    return "";
  }
}

/** Times rise, so that a relay's latest is ours too; and start early, to leave room for that. */
export function seal(secret, key, topic, text) {
  const now = Math.floor((Date.now() + skew) / 1000);
  lastTime = Math.min(now, Math.max(now - EARLY_SECONDS, lastTime + 1));
  const content = encrypt(text, hexToBytes(secret));
  const event = { kind: KIND, created_at: lastTime, tags: [["t", topic]], content };
  return JSON.stringify(finalizeEvent(event, hexToBytes(key)));
}

export function unseal(secret, topic, sealed) {
  try {
    const event = sealed.length <= MAX_SEALED && JSON.parse(sealed);
    if (event.kind !== KIND || event.tags[0][1] !== topic || !verifyEvent(event)) return "";
    return `${event.pubkey} ${decrypt(event.content, hexToBytes(secret))}`;
  } catch {
    return "";
  }
}

/** Settles once the relay has given what it holds. It is `unseal` that checks each event. */
export async function connect(url, topic, authors, heard) {
  const relay = new AbstractRelay(url, { verifyEvent: () => true, enablePing: true });
  const filter = { kinds: [KIND], "#t": [topic] };
  const filters = authors.map((author) => ({ ...filter, authors: [author], limit: 3 }));
  let closed = false;
  await relay.connect({ timeout: PATIENCE_MS }).catch((reason) => Promise.reject(new Error(reason)));
  const connection = {
    isClosed: () => closed || !relay.connected,
    publish: (sealed) => relay.publish(JSON.parse(sealed)),
    close: () => relay.close(),
  };
  return new Promise((resolve, reject) => {
    const fail = (reason) => {
      closed = true;
      reject(new Error(reason));
      if (relay.connected) queueMicrotask(connection.close);
    };
    const timer = setTimeout(fail, PATIENCE_MS, "the relay did not answer");
    relay.subscribe([{ ...filter, limit: 24 }, ...filters], {
      eoseTimeout: 2 * PATIENCE_MS,
      onevent: (event) => closed || heard(JSON.stringify(event)),
      oneose: () => (clearTimeout(timer), resolve(connection)),
      onclose: fail,
    });
  });
}

export function qrCode(text) {
  try {
    return JSON.stringify(encode(text, { border: 3 }).data);
  } catch {
    return "[]"; // It is too long for one.
  }
}
