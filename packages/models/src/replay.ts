import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { hashValue, InputError, kindOf, type Reply, readJson, readText } from "@ui2app/core";
import { z } from "zod";
import type { Model, Respondent } from "./model.ts";

export interface Recording {
  plan: string;
  files: string;
  repairs: string[];
}

/** Answers with the replies of a recording, in the order asked. */
export function playBack({ plan, files, repairs }: Recording): Respondent {
  const replies = { plan: [plan], files: [files], repair: repairs, locate: [] };
  return {
    identity: hashValue(replies),
    async reply({ step }) {
      const { kind, index } = step;
      return kind === "judge" || kind === "turn" ? null : recorded(replies[kind][index - 1]);
    },
  };
}

export function recorded(text: string | undefined): Reply | null {
  return text === undefined ? null : { text, finish: "unknown", inputTokens: null, outputTokens: null };
}

/** A judge's recorded replies, by conversation. */
async function playBackJudge(dir: string): Promise<Respondent> {
  const threads = await readJson(
    join(dir, "judge.json"),
    z.record(z.string(), z.array(z.union([z.string(), z.looseObject({})]))),
    'List the replies of each conversation, as in { "crud": [{ "tool": "click", "target": "Add" }] }.',
  );
  return {
    identity: hashValue(threads),
    async reply({ step: { thread = "", index } }) {
      const reply = Object.hasOwn(threads, thread) ? threads[thread]?.[index - 1] : undefined;
      return recorded(typeof reply === "object" ? JSON.stringify(reply) : reply);
    },
  };
}

export async function readRecording(dir: string): Promise<Recording> {
  const names = (await kindOf(dir)) === "folder" ? await readdir(dir) : [];
  const read = (wanted: string): Promise<string> => {
    const name = names.find((entry) => entry.toLowerCase() === wanted);
    if (name) return readText(join(dir, name));
    throw new InputError(
      `${join(dir, wanted)}: does not exist.\n` +
        "A recorded answer is a folder with plan.txt, files.txt and, numbered without gaps, any repair-N.txt.",
    );
  };
  const recording: Recording = { plan: await read("plan.txt"), files: await read("files.txt"), repairs: [] };
  for (const _name of names.filter((name) => /^repair-\d+\.txt$/i.test(name))) {
    recording.repairs.push(await read(`repair-${recording.repairs.length + 1}.txt`));
  }
  return recording;
}

/** Recorded answers in `dir/<app>/`. */
export async function replayModel(name: string, dir: string): Promise<Model> {
  if ((await kindOf(dir)) !== "folder") {
    throw new InputError(
      `${dir}: no such folder.\nGive replay: a folder with a recorded answer for each app.`,
    );
  }
  return {
    name,
    kind: "replay",
    prices: null,
    pictureTokens: () => 0,
    async prepare(app) {
      for (const folder of [app.id, basename(app.dir)]) {
        const path = join(dir, folder);
        if (await kindOf(path))
          return app.judging ? playBackJudge(path) : playBack(await readRecording(path));
      }
      throw new InputError(
        `${join(dir, app.id)}: does not exist, so there is no recorded answer for this app.\n` +
          "Add the folder, or choose the recorded apps with --apps.",
      );
    },
  };
}
