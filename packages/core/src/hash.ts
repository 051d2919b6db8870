import { createHash } from "node:crypto";

export function hashBytes(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 16);
}

/** A short key for a JSON value. The order of object keys does not matter. */
export function hashValue(value: unknown): string {
  return hashBytes(JSON.stringify(value, (_key, item: unknown) => (isRecord(item) ? sortKeys(item) : item)));
}

/** Orders texts by code unit, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function sortKeys(record: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => compareText(a, b)));
}
