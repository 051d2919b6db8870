import { dirname, join } from "node:path";
import { type Ask, InputError, isInside, kindOf, readJson, readText } from "@ui2app/core";
import { recorded } from "@ui2app/models";
import { z } from "zod";

/** The replies of each conversation, in order. */
export type Recording = Record<string, string[]>;

/** The conversation that answers when no other has the name asked for. */
const ANY = "*";

const fileSchema = z.record(z.string(), z.array(z.union([z.string(), z.looseObject({})])));

/** Reads `<role>.json`, or the single reply in `<role>.txt`, from the first of `folders` that has one. */
export async function readRecording(folders: readonly string[], role: string): Promise<Recording> {
  // Tasks may share a reply, which then lies beside their folders.
  const top = dirname(folders.at(-1) ?? "");
  for (const folder of folders) {
    if (await kindOf(join(folder, `${role}.json`))) return readThreads(top, join(folder, `${role}.json`));
    if (await kindOf(join(folder, `${role}.txt`)))
      return { [ANY]: [await readText(join(folder, `${role}.txt`))] };
  }
  throw new InputError(
    `${join(folders.at(-1) ?? "", `${role}.json`)}: does not exist, so there are no recorded replies for this task.\n` +
      `Add it or ${role}.txt, or choose the recorded tasks with --only.`,
  );
}

async function readThreads(top: string, path: string): Promise<Recording> {
  const fix = 'List the replies of each conversation, as in { "turn": ["text", { "$file": "second.txt" }] }.';
  const textOf = async (reply: string | Record<string, unknown>): Promise<string> => {
    if (typeof reply === "string") return reply;
    if (typeof reply.$file !== "string") return JSON.stringify(reply);
    const file = join(dirname(path), reply.$file);
    if (isInside(top, file)) return readText(file);
    throw new InputError(`${path}: "${reply.$file}" lies outside the folder.\nPut the file beside this one.`);
  };
  const threads = Object.entries(await readJson(path, fileSchema, fix));
  return Object.fromEntries(
    await Promise.all(
      threads.map(async ([name, replies]) => [name, await Promise.all(replies.map(textOf))] as const),
    ),
  );
}

export function playRecording(recording: Recording): Ask {
  return async ({ step: { kind, thread = kind, index } }) =>
    recorded(recording[Object.hasOwn(recording, thread) ? thread : ANY]?.[index - 1]);
}
