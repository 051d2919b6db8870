// Renews the screenshots and blocks of the bundled apps from their source: `npm run fixtures [ID...]`.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { bundledPath } from "@ui2app/core";
import { captureReferences } from "@ui2app/runner";
import { printError } from "./output.ts";

const suite = bundledPath("fixtures", "suite");
const wanted = process.argv.slice(2);
const ids = (await readdir(suite)).filter(
  (id) => wanted.length === 0 || wanted.some((prefix) => id.startsWith(prefix)),
);
await captureReferences(
  ids.map((id) => join(suite, id)),
  printError,
);
