import { basename, join, resolve } from "node:path";
import { type Attempt, folderName, hashValue } from "@ui2app/core";
import { loadEnvFile } from "@ui2app/models";
import { describeOutcome, formatScore, vfsTitle } from "@ui2app/report";
import { score } from "@ui2app/runner";
import { formatTable, print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { conclude, parseMetrics, type ScoringFlags } from "./scoring.ts";

interface ScoreFlags extends ScoringFlags {
  app: string;
}

export async function scoreCommand(answer: string, flags: ScoreFlags, signal: AbortSignal): Promise<void> {
  await loadEnvFile();
  const place = resolve(answer);
  const out =
    flags.out ?? join("runs", "score", `${folderName(basename(place))}-${hashValue(place).slice(0, 6)}`);
  const metrics = parseMetrics(flags.metrics);
  const attempt = await withProgress((onEvent) => score({ ...flags, answer, metrics, out, signal, onEvent }));
  if (flags.json) printJson(attempt);
  else print(describe(attempt));
  conclude([attempt], out, flags);
}

function describe(attempt: Attempt): string {
  const { exec, vfs, vfsStrict, nrs, warnings } = attempt;
  const lines = ["", `${attempt.app}: ${describeOutcome(attempt)}`];
  if (exec?.failure) {
    const { file, line, detail } = exec.failure;
    lines.push(`${[file, line].filter(Boolean).join(":")} ${detail}`.trim());
  }
  if (exec?.at3 && vfs) {
    const reach = (index: number): string => (nrs ? (nrs.pages[index]?.reachable ? "yes" : "no") : "–");
    const rows = vfs.pages.map((page, index) => {
      const strict = vfsStrict?.pages[index];
      const route = strict?.route ?? (page.route ? `none (${vfsTitle(vfs)} uses ${page.route})` : "none");
      const scores = [page.score, strict?.score, strict?.lines, strict?.paint].map(formatScore);
      return [page.screenshot, route, reach(index), ...scores];
    });
    const header = ["Screenshot", "Page", "Reachable", vfsTitle(vfs), "Strict", "Lines", "Paint"];
    lines.push("", formatTable([header, ...rows], 3));
  }
  return [...lines, ...warnings.map((warning) => `warning: ${warning}`)].join("\n");
}
