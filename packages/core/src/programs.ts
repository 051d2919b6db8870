import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The first of `names` that is a program on PATH. */
export function findOnPath(...names: string[]): string | null {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram) ?? null;
}

const HARMLESS_VARIABLES =
  /^(PATH|HOME|TMPDIR|TE?MP|SYSTEMROOT|(LOCAL)?APPDATA|USERPROFILE|LD_LIBRARY_PATH|FONTCONFIG_\w+|XDG_\w+)$/i;

/** The environment for a process that handles untrusted code: enough to start, and no keys. */
export function keylessEnvironment(): Record<string, string> {
  const entries = Object.entries(process.env).filter(([name]) => HARMLESS_VARIABLES.test(name));
  return Object.fromEntries(entries.map(([name, value]) => [name, value ?? ""]));
}
