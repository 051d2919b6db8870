#!/usr/bin/env node
import { CommanderError } from "commander";
import { printError } from "./output.ts";
import { createProgram } from "./program.ts";

const EXIT = { harnessError: 1, badInput: 2, interrupted: 130 };

const interrupt = new AbortController();
for (const name of ["SIGINT", "SIGTERM"] as const) {
  process.on(name, () => {
    if (interrupt.signal.aborted) process.exit(EXIT.interrupted);
    interrupt.abort();
  });
}
// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => {});

try {
  await createProgram(interrupt.signal).parseAsync();
} catch (error) {
  process.exitCode = explain(error);
}

function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (interrupt.signal.aborted) {
    printError("Stopped. Repeat the command to resume.");
    return EXIT.interrupted;
  }
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  const expected = name === "InputError" || name === "HarnessError" || "syscall" in Object(error);
  printError(`error: ${expected ? message : stack}`);
  return name === "InputError" ? EXIT.badInput : EXIT.harnessError;
}
