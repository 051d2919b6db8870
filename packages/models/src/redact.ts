const MASK = "[redacted]";
/** Anything shorter is a stand-in such as "x" or "ollama", and masking it would garble messages. */
const SHORTEST_SECRET = 8;

/** One set for the process, since an error of one model may pass through code that knows nothing of it. */
const secrets = new Set<string>();

/** Remembers a secret in the spellings in which a server may echo it. */
export function keepSecret(secret: string): void {
  if (secret.length < SHORTEST_SECRET) return;
  const escaped = JSON.stringify(secret).slice(1, -1);
  for (const form of [secret, encodeURIComponent(secret), escaped, escaped.replaceAll("/", "\\/")]) {
    secrets.add(form);
  }
}

/** Removes every key, secret header value and URL credential of the models resolved so far. */
export function redact(text: string): string {
  return mask(text, [...secrets]).replace(/\b(https?:\/\/)[^\s/@"]+@/gi, `$1${MASK}@`);
}

/** Removes only keys that no model could have written by chance, so that an answer is never altered. */
export function redactReply(text: string): string {
  return mask(text, [...secrets].filter(looksRandom));
}

function mask(text: string, list: string[]): string {
  // The longest first, since one secret may hold another.
  return list.sort((a, b) => b.length - a.length).reduce((rest, item) => rest.replaceAll(item, MASK), text);
}

/** Long and varied, unlike "sk-no-key-required" or "00000000000000000000". */
function looksRandom(secret: string): boolean {
  const changes = secret.match(/\d(?=[a-zA-Z])|[a-zA-Z](?=\d)|[a-z](?=[A-Z])/g) ?? [];
  return secret.length >= 16 && changes.length >= 4;
}
