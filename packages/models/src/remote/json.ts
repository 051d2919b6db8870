import { isRecord } from "@ui2app/core";

/** `undefined` if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Merges objects at every depth. `null` in the patch removes a field, and `undefined` leaves it. */
export function merge(base: unknown, patch: Record<string, unknown>): Record<string, unknown> {
  const merged = isRecord(base) ? { ...base } : {};
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) delete merged[name];
    else if (value !== undefined) merged[name] = isRecord(value) ? merge(merged[name], value) : value;
  }
  return merged;
}
