import { join } from "node:path";
import { AppWindow } from "@ui2app/agent";
import { withSite } from "@ui2app/browser";
import { HarnessError, hashValue, type SourceFiles, writeAtomic } from "@ui2app/core";
import { checkSource } from "@ui2app/exec";
import { type AttemptContext, Unscored } from "@ui2app/track";
import { type Answer, readAnswer, sourceOf } from "./answer.ts";
import { inspect, NO_APP } from "./checks.ts";
import { judgeApp } from "./judge/judge.ts";
import { generationPrompt, MAX_TOKENS } from "./prompt.ts";
import { layout, type Result } from "./result.ts";
import { SENSES } from "./senses.ts";
import type { Settings } from "./settings.ts";
import { DIMENSIONS, type MiniTask } from "./task.ts";

const VIEWPORT = { width: 1280, height: 720 };

/** Asks for the app, makes it a site, checks it, and has it judged. */
export async function attemptTask(task: MiniTask, context: AttemptContext<Settings>): Promise<Result> {
  const { settings, contestant, roles, dir, workshop, signal, onStage } = context;
  const { format, judging } = settings;
  // First, so that no model is paid while the machine cannot grade.
  await (format === "react" ? workshop.ready() : workshop.chromium.get());

  onStage("writing");
  const text = generationPrompt(task.query, format);
  const reply = await contestant.ask({
    step: { kind: "files", index: 1 },
    messages: [{ role: "user", parts: [{ type: "text", text }] }],
    maxTokens: MAX_TOKENS,
    subject: hashValue(text),
  });
  if (!reply) throw new HarnessError('The recording has no reply for "files".\nPut the reply in model.txt.');
  const answer = readAnswer(reply.text, format);
  await writeFiles(join(dir, layout.source), answer.files);
  const blank: Result = {
    source: hashValue([answer.files, answer.dependencies]),
    files: Object.keys(answer.files),
    truncated: reply.finish === "length",
    failure: null,
    checks: NO_APP,
    pass: null,
    scores: null,
    votes: null,
    ruling: null,
  };
  const failed = (result: Result, failure: Result["failure"]): Result => {
    const names = judging?.doubleBlind ? ["completion"] : DIMENSIONS;
    const zeros = { pass: false, scores: Object.fromEntries(names.map((name) => [name, 0])) };
    return { ...result, failure, ...(judging && zeros) };
  };
  const failure = await makeSite(answer, context);
  if (failure) return failed(blank, failure);

  return withSite(
    workshop.chromium,
    join(dir, layout.site),
    signal,
    async (use) => {
      onStage("checking");
      const { checks, picture, fault } = await workshop.withCore(() => inspect(use, settings.controls));
      if (picture) await writeAtomic(join(dir, layout.picture), picture);
      const checked = { ...blank, checks };
      if (fault !== null) return failed(checked, { stage: "load", detail: fault });
      if (!judging || !roles.judge) return checked;

      onStage("judging");
      const window = new AppWindow(use, { senses: SENSES, showsTitle: !judging.doubleBlind });
      const { ask } = roles.judge;
      const judged = await judgeApp({
        task,
        answer,
        judging,
        window,
        dir,
        ask,
        signal,
        withCore: workshop.withCore,
      });
      if (typeof judged === "string") throw new Unscored(`The judge failed. ${judged}`, checked);
      return { ...checked, ...judged };
    },
    { viewport: VIEWPORT },
  );
}

async function makeSite(answer: Answer, context: AttemptContext<Settings>): Promise<Result["failure"]> {
  const { settings, dir, workshop, signal, onStage } = context;
  const siteDir = join(dir, layout.site);
  if (Object.keys(answer.files).length === 0) {
    const wanted = settings.format === "html" ? "HTML document" : "file under src/";
    return { stage: "generation", detail: `The reply holds no ${wanted}.` };
  }
  if (settings.format === "html") {
    await writeFiles(siteDir, answer.files);
    return null;
  }
  onStage("building");
  const { tools } = await workshop.ready();
  const problem = await workshop.withCore(() =>
    checkSource(sourceOf(answer), {
      tools,
      siteDir,
      signal,
      buildOnly: true,
      time: (_stage, work) => work(),
    }),
  );
  return problem && { stage: "build", detail: problem.log };
}

async function writeFiles(dir: string, files: SourceFiles): Promise<void> {
  for (const [path, text] of Object.entries(files)) await writeAtomic(join(dir, path), text);
}
