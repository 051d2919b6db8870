import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { HarnessError } from "./errors.ts";

/** A path inside the installation or checkout. Nothing is ever written there. */
export function bundledPath(...parts: string[]): string {
  let dir = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(dir, "scaffold-template"))) {
    if (dirname(dir) === dir) {
      throw new HarnessError(
        "The installation has no scaffold-template folder.\nInstall ui2app-bench again.",
      );
    }
    dir = dirname(dir);
  }
  return join(dir, ...parts);
}

/** A path inside the per-user cache, which holds only what can be made again. */
export function cachePath(...parts: string[]): string {
  return resolve(process.env.UI2APP_CACHE || envPaths("ui2app", { suffix: "" }).cache, ...parts);
}

/** Whether `path` is `folder` or lies under it, going by the names alone. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
