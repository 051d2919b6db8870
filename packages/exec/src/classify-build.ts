import { existsSync } from "node:fs";
import { dirname, posix, resolve } from "node:path";
import { type FailureClass, isInside, makeFailure, type Problem, type Source } from "@ui2app/core";
import { projectFiles } from "@ui2app/scaffold";
import type { BuildFault } from "./worker/protocol.ts";

const ICON_PACKAGE = /icon|lucide|feather|phosphor|fortawesome/;
const ALIAS =
  /^([@~#$]\/|~\w|(@?src|@(components|pages|lib|utils|hooks|data|types|assets|context|store))(\/|$))/;
const PACKAGE_PATH = /node_modules\/(?!.*node_modules\/)((?:@[^/]+\/)?[^/]+)/;
const MISSING_CSS_IMPORT = /ENOENT: [^']*'([^']+)'/;

/** Explains why a build failed. */
export function classifyBuild(fault: BuildFault, source: Source, projectDir: string): Problem {
  const files = projectFiles(source);
  const missing = fault.kind === "unresolved" ? fault.name : MISSING_CSS_IMPORT.exec(fault.message)?.[1];
  const { file } = fault;
  const text = (file && files[file]) || "";
  const exporter = PACKAGE_PATH.exec(fault.exporter ?? "")?.[1];
  const line = fault.line ?? lineOf(text, missing ?? exporter);

  let kind: FailureClass = "other";
  if (missing) kind = classifyMissing(missing, file ?? "src/main.tsx", source, projectDir);
  else if (fault.kind === "forbidden") kind = "forbidden-access";
  else if (fault.kind === "missing-export") kind = classifyExport(fault, exporter);
  else if (exporter) kind = "api-hallucination";
  else if (/^The `.+` class does not exist|: The `.+` class does not exist/m.test(fault.message)) {
    kind = gave(source, /tailwind\.config/) ? "scaffold-overwrite" : "api-hallucination";
  } else if (/Preprocessor dependency .* not found/.test(fault.message)) kind = "undeclared-dependency";
  else if (fault.kind === "transform" || /[Uu]nexpected|Expected/.test(fault.message)) kind = "syntax";

  // What a cut answer lacks is explained by the cut.
  const cutShort = kind === "missing-file" || [file, fault.exporter].includes(source.truncatedFile);
  const truncated = source.truncatedFile !== null && cutShort;
  const summary = summarise(fault, exporter);
  const failure = truncated
    ? makeFailure(
        "truncated",
        "build",
        `The answer breaks off in ${source.truncatedFile || "its first file"}. ${summary}`,
        {
          file: source.truncatedFile || null,
          line: file === source.truncatedFile ? line : null,
        },
      )
    : makeFailure(kind, "build", summary, { file, line, subject: missing ?? fault.name });

  const place = [file, line].filter(Boolean).join(":");
  const frame = fault.frame || (line ? `${line} | ${text.split("\n")[line - 1] ?? ""}` : "");
  const story = fault.message.includes(frame.trim()) ? [fault.message] : [fault.message, frame];
  const lacksApp = file === "src/main.tsx" && missing === "./App";
  const suspects = lacksApp ? ["src/App.tsx"] : [file, fault.exporter];
  return {
    failure,
    log: [`vite build failed${place && ` at ${place}`}`, ...story].join("\n").trim(),
    suspects: [...new Set(suspects.filter((path): path is string => path?.startsWith("src/") === true))],
  };
}

function classifyExport(fault: BuildFault, exporter: string | undefined): FailureClass {
  if (fault.exporter?.startsWith("src/")) return "export-mismatch";
  if (fault.exporter?.includes("__vite-optional-peer-dep")) return "undeclared-dependency";
  return exporter && ICON_PACKAGE.test(exporter) ? "icon-hallucination" : "api-hallucination";
}

function classifyMissing(
  specifier: string,
  importer: string,
  source: Source,
  projectDir: string,
): FailureClass {
  const path = specifier.replace(/\?.*/, "");
  if (/^(\.|\/|file:)/.test(path)) {
    const target = resolve(projectDir, dirname(importer), path.replace(/^(\/@fs|file:\/\/)/, ""));
    if (!isInside(projectDir, target) && existsSync(target)) return "forbidden-access";
    // Vite serves `public/x` as `/x`.
    const wanted = path.startsWith("/") ? `public${path}` : posix.join(posix.dirname(importer), path);
    const ignored = Object.keys(source.ignoredFiles).some(
      (name) => name === wanted || name.startsWith(`${wanted}.`),
    );
    return ignored ? "scaffold-overwrite" : "missing-file";
  }
  const [first = "", second] = path.split("/");
  if (ALIAS.test(path) || Object.keys(source.files).some((name) => name.startsWith(`src/${first}/`))) {
    return gave(source, /vite\.config/, "alias") ? "scaffold-overwrite" : "path-alias";
  }
  const name = first.startsWith("@") ? `${first}/${second}` : first;
  if (existsSync(resolve(projectDir, "node_modules", name)))
    return ICON_PACKAGE.test(name) ? "icon-hallucination" : "api-hallucination";
  return gave(source, /package\.json$/, `"${name}"`) ? "scaffold-overwrite" : "undeclared-dependency";
}

/** Whether the answer tried to replace a scaffold file, with `content` in it. */
function gave(source: Source, name: RegExp, content = ""): boolean {
  return Object.entries(source.ignoredFiles).some(
    ([path, text]) => name.test(path) && text.includes(content),
  );
}

function summarise(fault: BuildFault, exporter: string | undefined): string {
  if (fault.kind === "missing-export")
    return `"${fault.name}" is not exported by ${exporter ?? fault.exporter}.`;
  if (exporter) return `${exporter} cannot be imported as a style sheet.`;
  const lines = fault.message.split("\n");
  return lines.find((line) => line.includes("ERROR: "))?.replace(/.*ERROR: /, "") ?? lines[0] ?? "";
}

export function lineOf(code: string, specifier: string | undefined): number | null {
  if (!specifier) return null;
  const index = code
    .split("\n")
    .findIndex((line) => ['"', "'"].some((quote) => line.includes(quote + specifier)));
  return index < 0 ? null : index + 1;
}
