import { type Command, Option } from "commander";
import { commaList, dollars, wholeNumber } from "../options.ts";

const MAX_SAMPLES = 1_000;
const MAX_CONCURRENCY = 512;
const MAX_AGENT_SECONDS = 604_800;

export function declareScoring(program: Command, signal: AbortSignal): void {
  const scoring = (name: string, defaultOut: string): Command =>
    program
      .command(name)
      .option("--metrics <list>", "what to measure, of exec,vfs,nrs,iis (default: all)", commaList)
      .option(
        "--ocr-languages <list>",
        "for sets of pictures only, such as eng,chi_sim (default: eng)",
        commaList,
      )
      .option("--out <dir>", `the run folder; repeating a command resumes it (default: ${defaultOut})`)
      .option("--json", "print the result as JSON");

  const judged = (name: string, defaultOut: string): Command =>
    scoring(name, defaultOut)
      .option("--judge <spec>", "a vision model that rates the interactions by using the app")
      .option(
        "--judge-repeats <n>",
        "its ratings of each item; the median stands (default: 1)",
        wholeNumber(15),
      )
      .option("--judge-steps <n>", "its steps for one rating (default: 20)", wholeNumber(200))
      .option("--judge-seconds <n>", "its time for one rating (default: 900)", wholeNumber(MAX_AGENT_SECONDS))
      .option("--config <file>", "named models (default: ui2app.config.json)");

  scoring("demo", "runs/demo")
    .description("score two baselines on four bundled apps; needs no key")
    .action(async (flags) => (await import("../commands/demo.ts")).demoCommand(flags, signal));

  judged("run", "runs/<dataset>")
    .description("have models rebuild a dataset's apps, and score them")
    .option(
      "--model <spec...>",
      "openai:NAME, anthropic:NAME, google:NAME, a name from the config, command:PROGRAM, replay:DIR, oracle, facade or trace",
    )
    .option(
      "--dataset <name|dir>",
      "official, or a folder of screenshot sets (default: suite, the bundled one)",
    )
    .option("--apps <list>", "ids of apps, or their beginnings (default: all)", commaList)
    .option("--samples <n>", "attempts for each model and app", wholeNumber(MAX_SAMPLES), 1)
    .option(
      "--concurrency <n>",
      "attempts under way at once (default: at least 8)",
      wholeNumber(MAX_CONCURRENCY),
    )
    .option(
      "--agent-seconds <n>",
      "the time limit of a command: agent (default: 1800)",
      wholeNumber(MAX_AGENT_SECONDS),
    )
    .option("--max-cost <dollars>", "ask for nothing more once the run has cost this much", dollars)
    .option("--queue <url>", "have the workers on this Redis make the attempts, as in redis://HOST:6379")
    .option(
      "--queue-wait <seconds>",
      "how long to wait for a worker, or for Redis to come back (default: 300)",
      wholeNumber(MAX_AGENT_SECONDS),
    )
    .option("--dry-run", "count the requests and estimate their cost; send nothing")
    .addOption(
      new Option("--rescore", "score the run's stored answers again; ask no model").conflicts("dryRun"),
    )
    .action(async (flags) => (await import("../commands/run.ts")).runCommand(flags, signal));

  scoring("import", "runs/imported")
    .description("score the projects in run folders of the authors' code; asks no model")
    .argument("<folder>", "their data/runs, or a folder in it")
    .option(
      "--dataset <name|dir>",
      "the screenshots that the models saw, such as their data/apps (default: official)",
    )
    .option("--apps <list>", "ids of apps, or their beginnings (default: all)", commaList)
    .option("--model <list>", "names of models (default: all)", commaList)
    .action(async (from, flags) =>
      (await import("../commands/import.ts")).importCommand(from, flags, signal),
    );

  program
    .command("probe")
    .description("use an app, and say which of the seven kinds of interaction work; needs no screenshots")
    .argument("<answer|project|site>", "a folder with files.txt, a project or its git URL, or a built site")
    .option("--ref <ref>", "a repository's branch, tag or commit")
    .option("--subdir <dir>", "the app's folder in a larger repository")
    .option("--site-dir <dir>", "where the build puts the site (default: dist, build or out)")
    .option("--sign-in <file>", "a Playwright storage-state file to visit with")
    .option("--allow-unsandboxed", "build a project even without bubblewrap; only for code that you trust")
    .option("--json", "print the result as JSON")
    .action(async (app, flags) => (await import("../commands/probe.ts")).probeCommand(app, flags, signal));

  judged("score", "a folder under runs/score")
    .description("score one recorded answer or project")
    .argument("<answer|project>", "a folder with plan.txt and files.txt, or one with src/")
    .requiredOption("--app <set>", "a screenshot set's folder, or the id of a bundled app")
    .action(async (answer, flags) =>
      (await import("../commands/score.ts")).scoreCommand(answer, flags, signal),
    );
}
