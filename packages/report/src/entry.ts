import type { Attempt, Iis } from "@ui2app/core";
import type { StoredFiles } from "./kit/stored-files.ts";

export interface Run {
  /** As the user gave it. It is for messages, and never enters a report. */
  dir: string;
  /** The folder's own name, distinct among the runs of a report. */
  name: string;
  files: StoredFiles;
  /** The settings of each command that wrote to it. */
  commands: Record<string, unknown>[];
}

/** An attempt, with where its files are. */
export interface Entry {
  /** As it is reported: with people's IIS, where there is one, in place of the machine's. */
  attempt: Attempt;
  run: Run;
  /** The attempt's folder, from the top of the run. */
  folder: string;
  /** The attempt with its scores, where they are of an earlier scoring version and `attempt` is left unscored. */
  outdated?: Attempt;
  /** The IIS that people's labels replaced. */
  machineIis?: Iis | null;
  /** The categories in which people are two steps apart, and no arbiter has ruled. */
  disputed?: string[];
  /** The categories that somebody rated after seeing the machine's evidence. */
  prompted?: string[];
}

export const attemptsOf = (entries: readonly Entry[]): Attempt[] => entries.map(({ attempt }) => attempt);

export function idOf({ model, app, sample }: Pick<Attempt, "model" | "app" | "sample">): string {
  return JSON.stringify([model, app, sample]);
}
