import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { APP_ORIGIN, PageFault } from "@ui2app/browser";
import { makeFailure, type Problem, type Source } from "@ui2app/core";
import type { HomePage } from "./render-check.ts";

const ENTRY_FILES = ["src/App.tsx", "src/main.tsx"];

/** How React Router, Redux, React Query and hand-written hooks say that a provider is missing. */
const MISSING_PROVIDER =
  /(within|inside|outside|wrap\w*|context of|missing|without|no)\b[^.\n]{0,60}(provider|router\b|context)|(provider|context)\b[^.\n]{0,30}(missing|not found|required)|of '[^']*(useContext|use[A-Z]\w*)\(\.\.\.\)' as it is (null|undefined)|No QueryClient set/i;
const SECOND_ROUTER = /inside another <Router>/;

interface Place {
  file: string;
  line: number;
}

export function classifyFault(fault: PageFault): Problem {
  const failure = makeFailure(
    fault.kind === "script" ? "runtime-error" : "timeout",
    "runtime",
    fault.message,
  );
  return {
    failure,
    log: `The build succeeded, but the page at / failed.\n${fault.message}`,
    suspects: ENTRY_FILES,
  };
}

/** Explains why `/` showed too little. `siteDir` is the build that `home` was seen in. */
export async function classifyRender(
  home: HomePage | PageFault,
  source: Source,
  siteDir: string,
): Promise<Problem> {
  if (home instanceof PageFault) return classifyFault(home);
  const { text, elements, url } = home.facts;
  const shown = url.startsWith(APP_ORIGIN)
    ? `/ shows ${text.length} characters in ${elements} elements; it needs more than 10 in at least 5.`
    : "/ leaves the app for another site.";
  const errors = home.notes.filter((note) => note.level === "error");
  const warnings = home.notes.filter(
    (note) => note.level === "warning" && !note.message.includes("Future Flag"),
  );
  // A request that the harness blocked is seldom what emptied the page.
  const error = errors.find((note) => !note.message.includes("Failed to fetch")) ?? errors[0];
  const place =
    error &&
    (await findPlace(
      [error, ...warnings].map((note) => note.stack || note.message),
      siteDir,
    ));
  const log = [
    `The build succeeded, but ${shown}`,
    ...errors.map(
      (note) => note.message + (note === error && place ? `\n  at ${place.file}:${place.line}` : ""),
    ),
    ...warnings.map((note) => note.message.split("\n")[0]),
  ].join("\n");
  const suspects = [...new Set([...ENTRY_FILES, ...(place ? [place.file] : [])])];
  if (!error) {
    const file = source.truncatedFile;
    const failure = file
      ? makeFailure("truncated", "runtime", `The answer breaks off in ${file}. ${shown}`, { file })
      : makeFailure("blank-page", "runtime", shown);
    return { failure, log, suspects };
  }
  const lacksProvider = MISSING_PROVIDER.test(error.message) && !SECOND_ROUTER.test(error.message);
  const kind = lacksProvider ? "missing-provider" : "runtime-error";
  return { failure: makeFailure(kind, "runtime", error.message, place ?? {}), log, suspects };
}

/** The first frame of these stacks that lies in the answer's own code. */
async function findPlace(stacks: string[], siteDir: string): Promise<Place | null> {
  const maps = new Map<string, TraceMap | null>();
  for (const [, script = "", line, column] of stacks
    .join("\n")
    .matchAll(/\/(assets\/[\w.-]+\.js):(\d+):(\d+)/g)) {
    if (!maps.has(script)) {
      const text = await readFile(join(siteDir, `${script}.map`), "utf8").catch(() => null);
      maps.set(script, text === null ? null : new TraceMap(text));
    }
    const map = maps.get(script);
    if (!map || Number(line) < 1 || Number(column) < 1) continue;
    const original = originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    const file = /^\.\.\/\.\.\/(src\/.*)/.exec(original.source ?? "")?.[1];
    if (file && original.line !== null) return { file, line: original.line };
  }
  return null;
}
