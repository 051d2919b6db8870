import { join } from "node:path";
import { attemptFolders, HarnessError, InputError, kindOf, runLayout, trackOf } from "@ui2app/core";
import { loadSet, type ScreenshotSet, selectApps } from "@ui2app/dataset";
import { type Identity, readIdentity } from "./attempt-folder.ts";
import { conversation, type Entry, type Task } from "./contestant.ts";
import { importedEntry } from "./import/take-over.ts";
import { nameSpecs } from "./specs.ts";

export interface RescoreChoice {
  /** Default: all in the run. */
  models?: readonly string[];
  apps?: readonly string[];
  /** Sets to score against in place of the run's own copies, such as ones that have gained blocks. */
  sets?: readonly ScreenshotSet[];
}

/** The attempts of a run folder as tasks that can use nothing but what is stored. */
export async function planRescore(runDir: string, choice: RescoreChoice): Promise<Task[]> {
  const track = await trackOf(runDir);
  if (track !== null)
    throw new InputError(
      `${runDir}: is a run of ${track}.\nRepeat its "${track} run" command with --rescore.`,
    );
  const folders = (await kindOf(join(runDir, runLayout.settings))) ? await attemptFolders(runDir) : [];
  const identities: Identity[] = [];
  for (const folder of folders)
    identities.push(...[await readIdentity(folder)].filter((item) => item !== null));
  if (identities.length === 0) {
    throw new InputError(
      `${runDir}: holds no attempts to score again.\nGive --out the folder of an earlier run.`,
    );
  }
  const stored = new Set(identities.map(({ model }) => model));
  const models = choice.models?.length ? [...nameSpecs(choice.models).values()] : [...stored];
  const unknown = models.find((model) => !stored.has(model));
  if (unknown)
    throw new InputError(`${runDir}: holds no attempt by ${unknown}.\nIt has: ${[...stored].join(", ")}`);
  const ids = [...new Set(identities.map(({ app }) => app))].map((id) => ({ id, dir: id }));
  const apps = selectApps(ids, choice.apps ?? [], runDir).map(({ id }) => id);

  const copies = new Map<string, ScreenshotSet>();
  const tasks: Task[] = [];
  for (const identity of identities.filter(
    ({ model, app }) => models.includes(model) && apps.includes(app),
  )) {
    const { model, app, sample, kind, prices, billionParameters, setKey } = identity;
    const dir = join(runDir, runLayout.set(app, setKey));
    const copy = copies.get(dir) ?? (await loadSet(dir));
    copies.set(dir, copy);
    const set = choice.sets?.find(({ id }) => id === app) ?? copy;
    if (set.picturesKey !== copy.picturesKey) {
      throw new InputError(
        `${set.dir}: its pictures are not the ones that ${model} was shown.\n` +
          "Leave out --dataset to score against the run's own copy, or leave out --rescore to ask again.",
      );
    }
    tasks.push({
      id: { model, app, sample },
      contestant: { name: model, kind, prices, billionParameters },
      entry: storedEntry(identity, set),
      set,
    });
  }
  return tasks;
}

export function storedEntry(
  { kind, answerKey, settingsKey, origin }: Pick<Identity, "kind" | "answerKey" | "settingsKey" | "origin">,
  set: ScreenshotSet,
): Entry {
  const missing = async (): Promise<never> => {
    throw new HarnessError("This attempt needs a reply that is not stored.\nRun it without --rescore.");
  };
  if (kind === "imported") {
    return importedEntry({ answerKey, origin }, async () => {
      throw new HarnessError(
        "This attempt's folder could not be read when it was imported.\nImport it again.",
      );
    });
  }
  if (kind === "agent" || kind === "project")
    return { answerKey, settingsKey, answer: ({ calls }) => calls.deliver(missing) };
  // A recording may simply have no more replies, but it always has a plan and files.
  return conversation(set, { answerKey, settingsKey }, async ({ step }) =>
    kind === "model" || step.kind === "plan" || step.kind === "files" ? missing() : null,
  );
}
