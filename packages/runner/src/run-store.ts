import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf, readStored, runLayout, trackOf, VERSION, writeStored } from "@ui2app/core";
import { z } from "zod";

const settingsSchema = z.object({ commands: z.array(z.unknown()) });

/** Makes `dir` if need be, and refuses it if it is something else's. `track` is `null` for UI2App itself. */
export async function claimRunFolder(dir: string, track: string | null = null): Promise<void> {
  const fix = "Give --out a new folder, or that of an earlier run.";
  try {
    await mkdir(dir, { recursive: true });
  } catch (cause) {
    throw new InputError(`${dir}: cannot be made a folder (${messageOf(cause)}).\n${fix}`, { cause });
  }
  const clash = (await readdir(dir)).find((name) => [runLayout.page, "attempts", "sets"].includes(name));
  const isRun = (await readStored(dir, runLayout.settings, settingsSchema)) !== null;
  if (!isRun && clash) {
    throw new InputError(`${dir}: is not a run folder, and a run would overwrite its ${clash}.\n${fix}`);
  }
  const owner = await trackOf(dir);
  if (owner !== track && (isRun || owner !== null)) {
    throw new InputError(
      `${dir}: holds a run of ${owner ?? "UI2App"}, and a folder takes one benchmark.\nGive --out another folder.`,
    );
  }
  if (owner !== track) await writeStored(join(dir, runLayout.track), { track });
}

/** Notes the settings of a command in `run.json`, once for each distinct command. */
export async function recordCommand(dir: string, settings: object): Promise<void> {
  const command = { ui2app: VERSION, ...settings };
  const { commands = [] } = (await readStored(dir, runLayout.settings, settingsSchema)) ?? {};
  const others = commands.filter((other) => JSON.stringify(other) !== JSON.stringify(command));
  await writeStored(join(dir, runLayout.settings), { commands: [...others, command] });
}
