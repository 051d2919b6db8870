import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { declareDataset } from "./declare/dataset.ts";
import { declareInteractweb } from "./declare/interactweb.ts";
import { declareLabels } from "./declare/labels.ts";
import { declareMiniapp } from "./declare/miniapp.ts";
import { declareRecreate } from "./declare/recreate.ts";
import { declareReports } from "./declare/reports.ts";
import { declareScoring } from "./declare/scoring.ts";
import { declareWorker } from "./declare/worker.ts";

/** Declares the command line. Each command loads its code when it runs, so that `--help` is quick. */
export function createProgram(signal: AbortSignal): Command {
  const program = new Command("ui2app")
    .description("Benchmark models that rebuild a web app in React from its screenshots.")
    .version(manifest.version)
    .exitOverride();
  declareScoring(program, signal);
  declareWorker(program, signal);
  declareReports(program, signal);
  declareRecreate(program, signal);
  declareLabels(program, signal);
  declareMiniapp(program, signal);
  declareDataset(program, signal);
  declareInteractweb(program, signal);
  program
    .command("doctor")
    .description("check what a run needs from this machine")
    .option("--json", "print the findings as JSON")
    .action(async (flags) => (await import("./commands/doctor.ts")).doctorCommand(flags));

  return program;
}
