import type { Effect } from "@ui2app/agent";
import { collectWorkspace } from "@ui2app/runner";
import type { AttemptContext } from "@ui2app/track";
import type { Desk } from "./desk.ts";
import type { Work, WorkStep } from "./work.ts";

export type Keep = AttemptContext<unknown>["keep"];

/** What came of step `number`, as it is stored. */
export async function observe(
  { report, view }: Effect,
  number: number,
  keep: Keep,
): Promise<Pick<WorkStep, "observation" | "picture">> {
  return {
    observation: [report, view?.text].filter(Boolean).join("\n"),
    picture: view?.picture ? await keep(`step-${number}.jpg`, view.picture.bytes) : null,
  };
}

/** Adds what the agent left on its desk. */
export async function closeWork(
  { dir, audit }: Desk,
  work: Omit<Work, "files" | "assets" | "oddRequests">,
): Promise<Work> {
  const { source, warnings } = await collectWorkspace(dir);
  const { files, assets } = source;
  return { ...work, notes: [...work.notes, ...warnings], files, assets, oddRequests: [...audit.odd] };
}
