import { basename, join, resolve } from "node:path";
import { type Ask, type Attempt, hashValue, InputError, kindOf, type Source } from "@ui2app/core";
import { readPictures, type ScreenshotSet } from "@ui2app/dataset";
import { generateAnswer, PROMPTS_KEY } from "@ui2app/generate";
import { type Model, playBack, type Respondent, readRecording, resolveModel } from "@ui2app/models";
import { loadTemplate, readProject } from "@ui2app/scaffold";

/** Whatever is being scored: a model, a recording, a baseline or a finished project. */
export interface Contestant {
  name: string;
  kind: Attempt["kind"];
  /** Throws an `InputError` if there can be no answer for this set. */
  enter(set: ScreenshotSet): Promise<Entry>;
}

export interface Entry {
  /** Changes with anything that the answer depends on. */
  answerKey: string;
  answer(ask: Ask): Promise<Source>;
  /** Absent where nobody can be asked for a repair. */
  respondent?: Respondent;
}

function fromModel(model: Model): Contestant {
  return {
    name: model.name,
    kind: model.kind,
    async enter(set) {
      const respondent = await model.prepare(set);
      return {
        answerKey: hashValue([respondent.identity, PROMPTS_KEY, loadTemplate().key, set.picturesKey]),
        answer: async (ask) => generateAnswer(await readPictures(set), ask),
        respondent,
      };
    },
  };
}

export async function resolveContestants(specs: readonly string[]): Promise<Contestant[]> {
  const contestants: Contestant[] = [];
  for (const spec of new Set(specs)) {
    const contestant = fromModel(await resolveModel(spec));
    // Two folders of recordings may have the same name.
    const taken = contestants.some((other) => other.name === contestant.name);
    contestants.push(
      taken ? { ...contestant, name: `${contestant.name}-${hashValue(spec).slice(0, 6)}` } : contestant,
    );
  }
  return contestants;
}

/** A folder as `ui2app score` takes it: a recorded answer, or a project with `src/`. */
export async function contestantFromFolder(dir: string): Promise<Contestant> {
  const name = basename(resolve(dir));
  if ((await kindOf(dir)) !== "folder") {
    throw new InputError(
      `${dir}: no such folder.\nGive a recorded answer (plan.txt, files.txt) or a project (src/).`,
    );
  }
  if ((await kindOf(join(dir, "src"))) === "folder" && !(await kindOf(join(dir, "files.txt")))) {
    const source = await readProject(dir);
    const entry: Entry = { answerKey: hashValue(source), answer: async () => source };
    return { name: `project:${name}`, kind: "project", enter: async () => entry };
  }
  const respondent = playBack(await readRecording(dir));
  return fromModel({ name: `replay:${name}`, kind: "replay", prepare: async () => respondent });
}
