// Seals messages as Nostr events, and opens them. It knows nothing of what they say.

import { decrypt, encrypt } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey, verifyEvent } from "nostr-tools/pure";
import { hexToBytes } from "nostr-tools/utils";
import { encode } from "uqr";

// A regular kind: of two replaceable events, a relay would keep the one with the later clock.
const KIND = 8078;
const MAX_SEALED = 64_000;
const PATIENCE_MS = 5000;

/** In seconds, or 0. The query is to get past a cache, which would repeat an old date. */
export async function hostTime() {
  const asking = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(`${location.pathname}?${Math.random()}`, asking).catch(() => null);
  return Date.parse(response?.headers.get("Date")) / 1000 || 0;
}

export function publicKey(key) {
  try {
    return getPublicKey(hexToBytes(key));
  } catch {
    return "";
  }
}

export function seal(secret, key, topic, text, date, expiry) {
  const content = encrypt(text, hexToBytes(secret));
  const tags = [["t", topic], ["expiration", String(expiry)]];
  const event = { kind: KIND, created_at: date, tags, content };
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

export function qrCode(text) {
  try {
    return JSON.stringify(encode(text, { border: 3 }).data);
  } catch {
    return "[]"; // It is too long for one.
  }
}
