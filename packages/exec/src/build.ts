import { realpath } from "node:fs/promises";
import { join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { bundledPath, compareText, HarnessError, type Source } from "@ui2app/core";
import { writeProject } from "@ui2app/scaffold";
import { execa } from "execa";
import { linkPackages, type Packages } from "./link-packages.ts";
import type { Sandbox } from "./sandbox.ts";
import { type BuildFault, type BuildJob, REPORT_FD } from "./worker/protocol.ts";

/** The authors' limit. A usual app takes a few seconds. */
const BUILD_LIMIT_MS = 180_000;
const BUILD_HEAP_MB = 2_048;

export interface BuildRequest extends Packages {
  source: Source;
  /** An empty folder to work in. */
  dir: string;
  mode: BuildJob["mode"];
  sandbox: Sandbox;
  limitMs?: number;
}

export type BuildOutcome =
  | { status: "built"; siteDir: string }
  /** The first fault by file and line. Its paths are relative to the project. */
  | { status: "failed"; fault: BuildFault; projectDir: string }
  | { status: "over-limit"; detail: string };

/** Runs `vite build` on the source in a process of its own, with no keys, confined to the project. */
export async function build(request: BuildRequest, signal: AbortSignal): Promise<BuildOutcome> {
  const { dir, mode, sandbox, limitMs = BUILD_LIMIT_MS } = request;
  const projectDir = join(dir, "app");
  const scaffoldModules = await realpath(request.scaffoldModules);
  const extraModules = request.extraModules && (await realpath(request.extraModules));
  await writeProject(projectDir, request.source);
  await linkPackages(projectDir, request.source.dependencies, { scaffoldModules, extraModules });

  const worker = bundledPath("dist", "build-worker.mjs");
  const packages = extraModules ? [scaffoldModules, extraModules] : [scaffoldModules];
  const job: BuildJob = { roots: [dir, ...packages], scaffoldModules, mode };
  const plain = [process.execPath, `--max-old-space-size=${BUILD_HEAP_MB}`, worker, JSON.stringify(job)];
  const [program = "", ...args] = sandbox.available
    ? sandbox.wrap(plain, { readable: [worker, ...packages], writable: dir }, projectDir)
    : plain;
  const result = await execa(program, args, {
    cwd: projectDir,
    extendEnv: false,
    // A browserslist file in the answer could name a package to run.
    env: { NODE_ENV: mode, BROWSERSLIST: "defaults", NO_COLOR: "1", SystemRoot: process.env.SystemRoot },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    timeout: limitMs,
    killSignal: "SIGKILL",
    cancelSignal: signal,
    reject: false,
  });
  signal.throwIfAborted();

  if (result.timedOut)
    return { status: "over-limit", detail: `The build took more than ${limitMs / 1000} s.` };
  if (result.stderr?.includes("heap out of memory")) {
    return { status: "over-limit", detail: `The build needed more than ${BUILD_HEAP_MB} MB of memory.` };
  }
  const tidy = pathRemover(projectDir, packages, dir);
  const faults = result.failed ? [] : (JSON.parse(result.stdio[REPORT_FD]) as BuildFault[]);
  const trouble = result.failed
    ? result.stderr?.slice(-1_000) || (result.signal ?? result.code ?? `exit status ${result.exitCode}`)
    : faults.find((fault) => fault.kind === "system")?.message;
  if (trouble) throw new HarnessError(`The build process failed: ${tidy(trouble)}\nRun "ui2app doctor".`);
  const [fault] = faults.map((item) => tidyFault(item, tidy)).sort(byPlace);
  return fault
    ? { status: "failed", fault, projectDir }
    : { status: "built", siteDir: join(projectDir, "dist") };
}

/** Takes this machine's folders out of a text, which is shown to a model and stored in the run. */
function pathRemover(projectDir: string, packageDirs: string[], dir: string): (text: string) => string {
  const posix = (path: string): string => path.replaceAll("\\", "/");
  const forms = (path: string): string[] => [posix(relative(projectDir, path)), posix(path), path];
  const replacements: [string, string][] = [
    ...packageDirs.flatMap(forms).map((form): [string, string] => [form, "node_modules"]),
    [`${posix(projectDir)}/`, ""],
    [projectDir, "."],
    [dir, ".."],
  ];
  replacements.sort(([a], [b]) => b.length - a.length);
  return (text) =>
    replacements.reduce((rest, [from, to]) => rest.replaceAll(from, to), stripVTControlCharacters(text));
}

function tidyFault(fault: BuildFault, tidy: (text: string) => string): BuildFault {
  return {
    ...fault,
    message: tidy(fault.message).replaceAll(".js?named", ".js"),
    frame: tidy(fault.frame),
    file: fault.file && tidy(fault.file).replace(/^\0|\?.*$/g, ""),
    exporter: fault.exporter && tidy(fault.exporter).replace(/\?.*/, ""),
  };
}

function byPlace(a: BuildFault, b: BuildFault): number {
  return (
    compareText(a.file ?? "", b.file ?? "") ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.message, b.message)
  );
}
