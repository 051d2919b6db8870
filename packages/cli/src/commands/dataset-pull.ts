import { OFFICIAL_DATASET, pullDataset } from "@ui2app/dataset";
import { loadEnvFile } from "@ui2app/models";
import { createLogUpdate } from "log-update";
import { commandName, print, printError, printJson } from "../output.ts";

interface PullFlags {
  repo: string;
  revision: string;
  out?: string;
  json?: boolean;
}

export async function pullCommand(flags: PullFlags, signal: AbortSignal): Promise<void> {
  await loadEnvFile();
  const live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : null;
  const onNote = (text: string): void => {
    live?.clear();
    printError(text);
  };
  const onProgress = (done: number, total: number): void => {
    const line = `Downloaded ${done}/${total} files`;
    if (live) live(line);
    // A log gets a line for each tenth.
    else if (done % Math.ceil(total / 10) === 0 || done === total) printError(line);
  };
  const result = await pullDataset({ ...flags, signal, onNote, onProgress }).finally(() => live?.clear());
  for (const path of result.kept) printError(`A file that was not as pulled is kept as ${path}`);
  if (flags.json) return printJson(result);
  const { repo, commit, dir, apps, files, bytes, downloaded } = result;
  print(`${repo} at ${commit} is in ${dir}
Apps: ${apps}. Files: ${files} (${(bytes / 2 ** 20).toFixed(1)} MB), of which ${downloaded} are new.

  ${commandName()} run --dataset ${flags.out ? `"${dir}"` : OFFICIAL_DATASET} --model openai:NAME`);
}
