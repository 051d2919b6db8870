import { runInNewContext } from "node:vm";
import { parse } from "@babel/parser";
import type { Program } from "@babel/types";
import type { SourceFiles } from "@ui2app/core";

// Babel backtracks exponentially on nested generic arrows, so 300 bytes can keep it busy for hours.
// A real file takes milliseconds. Once one has run out of time, the rest of its project gets less.
const TIMEOUT_MS = 10_000;
const LATER_TIMEOUT_MS = 250;

function parseScript(file: string, text: string): Program {
  return parse(file.endsWith(".json") ? `export default ${text}` : text, {
    sourceType: "module",
    // Babel objects to things that the build accepts, such as an import that is declared twice.
    errorRecovery: true,
    attachComment: false,
    createImportExpressions: true,
    // In `.ts`, `<T>value` is a cast.
    plugins: /\.m?ts$/.test(file) ? ["typescript"] : ["typescript", "jsx"],
  }).program;
}

/** The syntax tree of each script that parses. An app with a broken file builds if nothing imports it. */
export function parseScripts(files: SourceFiles): Map<string, Program> {
  const programs = new Map<string, Program>();
  let timeout = TIMEOUT_MS;
  for (const [file, text] of Object.entries(files)) {
    if (!/\.(m?[jt]s|[jt]sx|json)$/.test(file)) continue;
    try {
      // `vm` is here only because it can interrupt a synchronous call. The file is parsed, never run.
      programs.set(file, runInNewContext("work()", { work: () => parseScript(file, text) }, { timeout }));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT")
        timeout = LATER_TIMEOUT_MS;
    }
  }
  return programs;
}
