import { basename, join, resolve } from "node:path";
import { folderName, trackOf } from "@ui2app/core";
import {
  agreementTables,
  leaderboard,
  type ReportOptions,
  report,
  siteLayout,
  tableCells,
} from "@ui2app/report";
import { formatTable, print, printError, printJson } from "../output.ts";

type ReportFlags = Partial<Omit<ReportOptions, "runs" | "signal">> & { json?: boolean };

export async function reportCommand(runs: string[], flags: ReportFlags, signal: AbortSignal): Promise<void> {
  const out = flags.out ?? join("reports", folderName(runs.map((run) => basename(resolve(run))).join("-")));
  const track = await trackOf(runs[0] ?? "");
  if (track !== null) return (await import("./track.ts")).reportTrack(track, { ...flags, runs, out, signal });
  const result = await report({ ...flags, runs, out, signal });
  if (flags.json) {
    printJson(result);
  } else {
    const { header, rows, notes } = leaderboard(result.summary);
    print([formatTable([header, ...rows]), ...notes, ...result.notes].join("\n"));
    for (const table of agreementTables(result.agreement))
      print(["", table.title, formatTable(tableCells(table)), ...(table.notes ?? [])].join("\n"));
  }
  (flags.json ? printError : print)(`\nReport: ${resolve(out, siteLayout.front)}`);
}
