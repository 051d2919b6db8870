import { type Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "../options.ts";
import { declareTrackDemo, declareTrackRun } from "./track.ts";

function score(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text.trim()) && Number(text) <= 100) return Number(text);
  throw new InvalidArgumentError("Give a score from 0 to 100.");
}

export function declareRecreate(program: Command, signal: AbortSignal): void {
  const load = (): Promise<typeof import("../commands/recreate.ts")> => import("../commands/recreate.ts");
  const track = program
    .command("recreate")
    .description("RecreationBench on the web: rebuild an app by exploring it");

  declareTrackDemo(track)
    .description("grade the baselines oracle and facade on the bundled tasks; needs no key")
    .action(async (flags) => (await load()).demoCommand(flags, signal));

  declareTrackRun(track, {
    model:
      "openai:NAME, anthropic:NAME, google:NAME, a name from the config, command:PROGRAM, replay:DIR, oracle or facade",
    tasks: "a task's folder, or a folder of them (default: the bundled tasks)",
  })
    .description("have agents rebuild each task's reference, and grade their apps")
    .option("--judge <spec>", "a model that rules on the tasks' visual assertions (default: compare pixels)")
    .option("--max-steps <n>", "tool calls that a model may make", wholeNumber(5_000), 200)
    .option(
      "--agent-seconds <n>",
      "time for one attempt (default: ten times the task's limit)",
      wholeNumber(864_000),
    )
    .option("--no-copy-rules", "cap no score for copying")
    .action(async (flags) => (await load()).runCommand(flags, signal));

  track
    .command("build")
    .description("make tasks by exploring built sites or suite apps")
    .argument("<reference...>", "the folder of a built site, or the name of a suite app")
    .option("--out <dir>", "the folder in which each task gets its own", "tasks/web")
    .option("--pages <n>", "the most pages of one task", wholeNumber(200), 10)
    .option(
      "--actions <n>",
      "the most loads and moves in the search for interactions",
      wholeNumber(10_000),
      400,
    )
    .option("--judge <spec>", "a model that writes visual assertions")
    .option("--config <file>", "named models (default: ui2app.config.json)")
    .option("--json", "print the result as JSON")
    .action(async (references, flags) => (await load()).buildCommand(references, flags, signal));

  track
    .command("export")
    .description("write the agents' trajectories as JSON Lines")
    .argument("<run...>", "run folders")
    .option("--out <file>", "the file to write", "trajectories.jsonl")
    .option("--min-score <score>", "leave out attempts with a lower score", score, 0)
    .action(async (runs, flags) => (await load()).exportCommand(runs, flags));
}
