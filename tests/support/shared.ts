import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const sharedDir = resolve(import.meta.dirname, "../../../shared");

/** Whether the outside test material lies beside this checkout. Tests that read it skip otherwise. */
export const hasShared = existsSync(sharedDir);

if (!hasShared) process.stderr.write(`Skipping the tests that read ${sharedDir}: the folder is absent.\n`);

export const sharedPath = (...parts) => join(sharedDir, ...parts);
export const readShared = (...parts) => JSON.parse(readFileSync(sharedPath(...parts), "utf8"));
