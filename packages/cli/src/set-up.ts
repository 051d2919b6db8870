// Installs what the tests need besides this project's own packages.
import { ensureChromium } from "@ui2app/browser";
import { messageOf } from "@ui2app/core";
import { installScaffold } from "@ui2app/exec";
import { printError } from "./output.ts";

try {
  await ensureChromium(printError);
  await installScaffold(new AbortController().signal);
} catch (error) {
  printError(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}
