import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf, readStored, runLayout, VERSION, writeStored } from "@ui2app/core";
import { z } from "zod";

const settingsSchema = z.object({ commands: z.array(z.unknown()) });

/** Makes `dir` if need be, and refuses it if it is something else's. */
export async function claimRunFolder(dir: string): Promise<void> {
  const fix = "Give --out a new folder, or that of an earlier run.";
  try {
    await mkdir(dir, { recursive: true });
  } catch (cause) {
    throw new InputError(`${dir}: cannot be made a folder (${messageOf(cause)}).\n${fix}`, { cause });
  }
  const clash = (await readdir(dir)).find((name) => [runLayout.page, "attempts", "sets"].includes(name));
  if (!(await readStored(dir, runLayout.settings, settingsSchema)) && clash) {
    throw new InputError(`${dir}: is not a run folder, and a run would overwrite its ${clash}.\n${fix}`);
  }
}

/** Notes the settings of a command in `run.json`, once for each distinct command. */
export async function recordCommand(dir: string, settings: object): Promise<void> {
  const command = { ui2app: VERSION, ...settings };
  const { commands = [] } = (await readStored(dir, runLayout.settings, settingsSchema)) ?? {};
  const others = commands.filter((other) => JSON.stringify(other) !== JSON.stringify(command));
  await writeStored(join(dir, runLayout.settings), { commands: [...others, command] });
}
