import { Command, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { commaList, dollars, wholeNumber } from "./options.ts";

const MAX_SAMPLES = 1_000;
const MAX_PORT = 65_535;
const MAX_CONCURRENCY = 512;
const MAX_AGENT_SECONDS = 604_800;

/** Declares the command line. Each command loads its code when it runs, so that `--help` is quick. */
export function createProgram(signal: AbortSignal): Command {
  const program = new Command("ui2app")
    .description("Benchmark models that rebuild a web app in React from its screenshots.")
    .version(manifest.version)
    .exitOverride();
  const scoring = (name: string, defaultOut: string): Command =>
    program
      .command(name)
      .option("--metrics <list>", "what to measure, of exec,vfs,nrs (default: all)", commaList)
      .option(
        "--ocr-languages <list>",
        "for sets of pictures only, such as eng,chi_sim (default: eng)",
        commaList,
      )
      .option("--out <dir>", `the run folder; repeating a command resumes it (default: ${defaultOut})`)
      .option("--json", "print the result as JSON");

  scoring("demo", "runs/demo")
    .description("score a baseline on the bundled apps; needs no key")
    .action(async (flags) => (await import("./commands/demo.ts")).demoCommand(flags, signal));

  scoring("run", "runs/<dataset>")
    .description("have models rebuild a dataset's apps, and score them")
    .option(
      "--model <spec...>",
      "openai:NAME, anthropic:NAME, google:NAME, a name from the config, command:PROGRAM, replay:DIR, oracle or trace",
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
    .option("--config <file>", "named models (default: ui2app.config.json)")
    .option(
      "--agent-seconds <n>",
      "the time limit of a command: agent (default: 1800)",
      wholeNumber(MAX_AGENT_SECONDS),
    )
    .option("--max-cost <dollars>", "ask for nothing more once the run has cost this much", dollars)
    .option("--dry-run", "count the requests and estimate their cost; send nothing")
    .addOption(
      new Option("--rescore", "score the run's stored answers again; ask no model").conflicts("dryRun"),
    )
    .action(async (flags) => (await import("./commands/run.ts")).runCommand(flags, signal));

  scoring("score", "a folder under runs/score")
    .description("score one recorded answer or project")
    .argument("<answer|project>", "a folder with plan.txt and files.txt, or one with src/")
    .requiredOption("--app <set>", "a screenshot set's folder, or the id of a bundled app")
    .action(async (answer, flags) =>
      (await import("./commands/score.ts")).scoreCommand(answer, flags, signal),
    );

  const labelling = (parent: Command, usage: string): Command =>
    parent.command(usage).option("--db <file>", "the SQLite file of labels (default: labels.db in the run)");

  labelling(program, "annotate <run...>")
    .description("serve the tool in which people rate the apps' interactions")
    .option("--port <n>", "0 takes any free port", wholeNumber(MAX_PORT, 0), 7300)
    .option("--host <address>", "listen beyond this machine; people then enter only by their secret links")
    .option("--annotators <names>", "people to print a link for", commaList)
    .option("--arbiters <names>", "the same, for those who settle disagreements", commaList)
    .option("--dataset <dir>", "where agreed inventories may be saved back")
    .option("--json", "print the links as one line of JSON")
    .action(async (runs, flags) =>
      (await import("./commands/annotate.ts")).annotateCommand(runs, flags, signal),
    );

  const labels = program.command("labels").description("export, import and score interaction labels");
  labelling(labels, "export <run...>")
    .description("write the labels as CSV or JSON Lines")
    .option("--out <file>", "ends in .csv or .jsonl; - is standard output (default: annotations/<run>.csv)")
    .addOption(new Option("--format <format>", "default: by the file's name").choices(["csv", "jsonl"]))
    .action(async (runs, flags) => (await import("./commands/labels.ts")).exportCommand(runs, flags));
  labelling(labels, "import <file> <run...>")
    .description("add a file's labels to a run: all of them, or none")
    .option("--json", "print the counts as JSON")
    .action(async (file, runs, flags) =>
      (await import("./commands/labels.ts")).importCommand(file, runs, flags),
    );
  labelling(labels, "score <file|run...>")
    .description("print IIS and Krippendorff's alpha, for label files or for runs")
    .option("--json", "print the scores as JSON")
    .action(async (paths, flags) => (await import("./commands/labels.ts")).scoreLabelsCommand(paths, flags));

  const dataset = program.command("dataset").description("list, check and download screenshot sets");
  const reading = (name: string): Command =>
    dataset
      .command(name)
      .argument("[name|dir]", "official, or a folder of screenshot sets (default: suite, the bundled one)")
      .option("--json", "print the result as JSON");
  reading("list")
    .description("list a dataset's apps")
    .action(async (name, flags) => (await import("./commands/dataset.ts")).listCommand(name, flags));
  reading("check")
    .description("explain all that is wrong with a dataset")
    .action(async (name, flags) => (await import("./commands/dataset.ts")).checkCommand(name, flags));
  dataset
    .command("pull")
    .description("download the official dataset from Hugging Face; honours HF_TOKEN and HF_ENDPOINT")
    .option("--repo <owner/name>", "the dataset on the hub", "UI2App/UI2App")
    .option("--revision <rev>", "a branch, tag or commit", "main")
    .option("--out <dir>", "a new folder, or one pulled before (default: where --dataset official looks)")
    .option("--json", "print the result as JSON")
    .action(async (flags) => (await import("./commands/dataset-pull.ts")).pullCommand(flags, signal));

  program
    .command("doctor")
    .description("check what a run needs from this machine")
    .option("--json", "print the findings as JSON")
    .action(async (flags) => (await import("./commands/doctor.ts")).doctorCommand(flags));

  return program;
}
