import type { Line } from "@ui2app/core";

export function reconcile(_seen: readonly Line[], lines: readonly Line[]): Line[] {
  return [...lines];
}
