import { type Ask, hashValue, type Problem, type Reply, type Source, type SourceFiles } from "@ui2app/core";
import { addFiles, projectFiles } from "@ui2app/scaffold";
import { userMessage } from "./generate.ts";
import { parseLocated, parseRepair } from "./parse/index.ts";
import { buildRepairPrompt, locatePrompt, MAX_TOKENS, renderRepairPrompt } from "./prompts.ts";

const MAX_ERROR_LENGTH = 2_000;
const MAX_FILES = 3;
const APP = "src/App.tsx";

/** One repair round: returns the changed source, or `null` if no reply came. */
export type Repair = (source: Source, problem: Problem) => Promise<Source | null>;

/** Makes the repair rounds of one attempt. Each request is a fresh conversation with no pictures. */
export function createRepair(ask: Ask): Repair {
  const asked = { locate: 0, repair: 0 };

  return async (source, problem) => {
    const files = projectFiles(source);
    const paths = Object.keys(files).filter((path) => path.startsWith("src/"));
    const error = problem.log.slice(0, MAX_ERROR_LENGTH);
    const put = (kind: keyof typeof asked, prompt: string, about: string[]): Promise<Reply | null> =>
      ask({
        step: { kind, index: ++asked[kind] },
        messages: [userMessage(prompt)],
        maxTokens: MAX_TOKENS[kind],
        subject: hashValue([source.files, problem.failure.stage, about]),
      });

    let repaired: Source | null = null;
    let targets = problem.suspects;
    if (targets.length === 0) {
      const located = await put("locate", locatePrompt(error, paths), []);
      if (located) repaired = source;
      // A recording holds no reply to this question, only the repair itself.
      targets = located ? parseLocated(located.text, paths) : [APP];
    }
    targets = targets.slice(0, MAX_FILES);

    const apply = (reply: Reply | null, path: string): void => {
      const given: SourceFiles = reply ? parseRepair(reply.text, path) : {};
      const last = Object.keys(given).at(-1);
      if (reply) repaired ??= source;
      if (last === undefined) return;
      const base = repaired ?? source;
      const stillCut =
        base.truncatedFile !== null && Object.hasOwn(given, base.truncatedFile) ? null : base.truncatedFile;
      repaired = addFiles({ ...base, truncatedFile: reply?.finish === "length" ? last : stillCut }, given);
    };

    if (problem.failure.stage === "runtime") {
      // An answer may have written App.jsx, which main.tsx finds just as well.
      const app = paths.find((path) => /^src\/App(\/index)?\.[jt]sx?$/.test(path)) ?? APP;
      const shown = [...new Set(targets.map((path) => (path === APP ? app : path)))];
      const texts = Object.fromEntries(shown.map((path) => [path, files[path] ?? ""]));
      apply(await put("repair", renderRepairPrompt(error, texts), shown), app);
    } else {
      for (const path of targets) {
        const code = files[path] ?? "(The file does not exist yet.)";
        apply(await put("repair", buildRepairPrompt(error, paths, path, code), [path]), path);
      }
    }
    return repaired;
  };
}
