import { basename, join, resolve } from "node:path";
import { folderName } from "@ui2app/core";
import { leaderboard } from "@ui2app/report";
import { run } from "@ui2app/runner";
import { formatTable, print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { conclude, parseMetrics, type ScoringFlags } from "./scoring.ts";

export interface RunFlags extends ScoringFlags {
  model: string[];
  dataset: string;
  apps?: string[];
  samples?: number;
  concurrency?: number;
}

export async function runCommand(flags: RunFlags, signal: AbortSignal): Promise<void> {
  const out = flags.out ?? join("runs", folderName(basename(resolve(flags.dataset))));
  const metrics = parseMetrics(flags.metrics);
  const result = await withProgress((onEvent) =>
    run({ ...flags, models: flags.model, metrics, out, signal, onEvent }),
  );
  if (flags.json) {
    printJson(result);
  } else {
    const { header, rows, notes } = leaderboard(result.summary);
    print(["", formatTable([header, ...rows]), ...notes].join("\n"));
    const warned = result.attempts.filter(({ warnings }) => warnings.length > 0).length;
    if (warned > 0) print(`${warned} of the attempts have warnings, which the report shows.`);
  }
  conclude(result.attempts, out, flags);
}
