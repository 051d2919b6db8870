import { join } from "node:path";
import { type Ask, InputError, kindOf, removeFolder } from "@ui2app/core";
import { loadConfig, resolveModel } from "@ui2app/models";
import { Calls, openWorkshop } from "@ui2app/runner";
import { type BuildOptions, type BuiltTask, buildTask, findOrigin, type Origin } from "./build-task.ts";

export interface BuildTasksOptions extends Omit<BuildOptions, "judge" | "tools"> {
  /** The spec of the model that writes visual assertions. */
  judge?: string;
  config?: string;
  onNote(text: string): void;
}

/** Makes a task from each site or suite app. All input is checked before the first is explored. */
export async function buildTasks(names: readonly string[], options: BuildTasksOptions): Promise<BuiltTask[]> {
  const { out, signal, onNote } = options;
  const origins: Origin[] = [];
  for (const name of names) {
    const origin = await findOrigin(name);
    const dir = join(out, origin.id);
    if (origins.some(({ id }) => id === origin.id))
      throw new InputError(`${name}: is the second task named ${origin.id}.\nRename its folder.`);
    if (await kindOf(dir))
      throw new InputError(
        `${dir}: exists already, and its checks are frozen.\nRemove it, or choose another --out.`,
      );
    origins.push(origin);
  }
  const send = options.judge === undefined ? undefined : await connect(options.judge, options);

  const workshop = await openWorkshop(signal, onNote);
  try {
    const { tools } = await workshop.ready();
    const building = origins.map((origin) =>
      workshop.withCore(async () => {
        onNote(`Exploring ${origin.id}.`);
        // The judge's replies are kept until the task is whole, so that a second try does not pay for them.
        const callsDir = join(out, `.${origin.id}.calls`);
        const task = await buildTask(origin, {
          ...options,
          tools,
          judge: send && new Calls(callsDir, send).ask,
        });
        await removeFolder(callsDir);
        return task;
      }),
    );
    await Promise.allSettled(building);
    return await Promise.all(building);
  } finally {
    await workshop.close();
  }
}

async function connect(spec: string, { config, signal, onNote }: BuildTasksOptions): Promise<Ask> {
  const model = await resolveModel(spec, { config: await loadConfig(config), onNote });
  if (model.kind !== "model")
    throw new InputError(`--judge: ${spec} cannot look at a page.\nGive a model, such as openai:NAME.`);
  const { reply } = await model.prepare({ id: "judge", dir: "", pictures: 1, judging: true });
  return (request, ofRequest = signal) => reply(request, ofRequest);
}
