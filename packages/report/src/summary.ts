import { type Attempt, groupBy } from "@ui2app/core";

/** One row of the leaderboard. Scores run from 0 to 100; one that was not measured is `null`. */
export interface Summary {
  model: string;
  kind: Attempt["kind"];
  exec1: number | null;
  exec3: number | null;
  nrs: number | null;
  vfs: number | null;
  vfsStrict: number | null;
  iis: number | null;
  vfsParts: Record<"at1" | "size" | "text" | "position" | "color", number | null>;
  /** Totals over all attempts, scored or not. `null` where they are not known for all that got a reply. */
  usage: Record<"inputTokens" | "outputTokens" | "costUsd", number | null>;
  attempts: number;
  /** Attempts that the harness could not score. They are in no mean. */
  unscored: number;
  /** How many apps each mean is over. */
  apps: { exec: number; vfs: number; nrs: number };
  /** How many apps' VFS rests on text blocks, and how many on OCR. The two are not on quite the same scale. */
  references: { dom: number; ocr: number };
  /** What differs between the scored attempts, and can move their scores. */
  mixed: ("settings" | "browsers" | "fonts")[];
  /** Attempts in which the crawler's budget ran out before it had reached every page. */
  exhausted: number;
}

type Pick = (attempt: Attempt) => number | boolean | undefined;

const CONDITIONS = {
  settings: ({ keys }: Attempt) => keys.settings,
  browsers: ({ versions }: Attempt) => versions.chromium,
  fonts: ({ fonts }: Attempt) => JSON.stringify(fonts),
};

/** A row for each model, in the order in which they first appear. */
export function summarise(attempts: readonly Attempt[]): Summary[] {
  return [...groupBy(attempts, ({ model }) => model)].map(([model, all]) => {
    const scored = all.filter(({ status }) => status === "scored");
    const byApp = [...groupBy(scored, ({ app }) => app).values()];
    // Each app weighs the same, however many of its samples were scored.
    const perApp = (pick: Pick): number[] => byApp.flatMap((samples) => mean(valuesOf(samples, pick)) ?? []);
    const score = (pick: Pick): number | null => {
      const value = mean(perApp(pick));
      return value === null ? null : Math.round(value * 10 + 1e-9) / 10;
    };
    const appsWith = (kind: string): number =>
      byApp.filter((samples) => samples.some(({ vfs }) => vfs?.reference === kind)).length;
    const total = (field: keyof Summary["usage"]): number | null => {
      const values = all.filter(({ usage }) => usage.requests > 0).map(({ usage }) => usage[field]);
      return values.length === 0 || values.includes(null)
        ? null
        : values.reduce<number>((sum, value) => sum + (value ?? 0), 0);
    };
    return {
      model,
      kind: all[0]?.kind ?? "model",
      exec1: score(({ exec }) => exec?.at1),
      exec3: score(({ exec }) => exec?.at3),
      nrs: score(({ nrs }) => nrs?.score),
      vfs: score(({ vfs }) => vfs?.score),
      vfsStrict: score(({ vfsStrict }) => vfsStrict?.score),
      iis: null,
      vfsParts: {
        at1: score(({ vfs }) => vfs?.at1),
        size: score(({ vfs }) => vfs?.size),
        text: score(({ vfs }) => vfs?.text),
        position: score(({ vfs }) => vfs?.position),
        color: score(({ vfs }) => vfs?.color),
      },
      usage: {
        inputTokens: total("inputTokens"),
        outputTokens: total("outputTokens"),
        costUsd: total("costUsd"),
      },
      attempts: all.length,
      unscored: all.length - scored.length,
      apps: {
        exec: byApp.length,
        vfs: perApp(({ vfs }) => vfs?.score).length,
        nrs: perApp(({ nrs }) => nrs?.score).length,
      },
      references: { dom: appsWith("dom"), ocr: appsWith("ocr") },
      mixed: (["settings", "browsers", "fonts"] as const).filter(
        (what) => new Set(scored.map(CONDITIONS[what])).size > 1,
      ),
      exhausted: scored.filter(({ nrs }) => nrs?.exhausted && nrs.score < 100).length,
    };
  });
}

function valuesOf(attempts: readonly Attempt[], pick: Pick): number[] {
  return attempts
    .map(pick)
    .flatMap((value) => (typeof value === "boolean" ? Number(value) * 100 : (value ?? [])));
}

function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value, 0) / values.length;
}
