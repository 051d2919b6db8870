import { type Command, Option } from "commander";
import { commaList, dollars, wholeNumber } from "../options.ts";

/** The `demo` command of a companion track, with the flags that all have. The caller adds its action. */
export function declareTrackDemo(track: Command): Command {
  return withOutput(track.command("demo"), `runs/${track.name()}-demo`);
}

/** The `run` command of a companion track, with the flags that all have. The caller adds its own, and its action. */
export function declareTrackRun(
  track: Command,
  help: { model?: string; tasks: string; out?: string },
): Command {
  const models = "openai:NAME, anthropic:NAME, google:NAME, a name from the config or replay:DIR";
  const run = track
    .command("run")
    .option("--model <spec...>", help.model ?? models)
    .option("--tasks <path>", help.tasks);
  return withOutput(run, help.out ?? `runs/${track.name()}`)
    .option("--samples <n>", "attempts for each model and task (default: 1)", wholeNumber(1_000))
    .option("--concurrency <n>", "attempts under way at once (default: at least 8)", wholeNumber(512))
    .option("--config <file>", "named models (default: ui2app.config.json)")
    .option("--max-cost <dollars>", "ask for nothing more once the run has cost this much", dollars)
    .option("--dry-run", "count the requests and estimate their cost; send nothing")
    .addOption(new Option("--rescore", "grade the stored answers again; ask no model").conflicts("dryRun"))
    .option("--queue <url>", "have the workers on this Redis make the attempts, as in redis://HOST:6379")
    .option(
      "--queue-wait <seconds>",
      "how long to wait for a worker, or for Redis to come back (default: 300)",
      wholeNumber(604_800),
    );
}

function withOutput(command: Command, defaultOut: string): Command {
  return command
    .option("--only <list>", "ids of tasks, or their beginnings (default: all)", commaList)
    .option("--out <dir>", `the run folder; repeating a command resumes it (default: ${defaultOut})`)
    .option("--json", "print the result as JSON");
}
