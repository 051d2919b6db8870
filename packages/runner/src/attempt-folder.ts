import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { CapturedPage } from "@ui2app/browser";
import {
  type Attempt,
  type AttemptId,
  attemptLayout,
  attemptSchema,
  hashValue,
  kindOf,
  type Problem,
  type Round,
  readStored,
  removeFolder,
  runLayout,
  type Source,
  writeAtomic,
  writeStored,
} from "@ui2app/core";
import { writeProject } from "@ui2app/scaffold";
import { z } from "zod";
import type { Task } from "./contestant.ts";

const identitySchema = attemptSchema.pick({ model: true, app: true, sample: true, kind: true }).extend({
  answerKey: z.string(),
  settingsKey: z.string(),
  setKey: z.string(),
  prices: z.object({ input: z.number(), output: z.number() }).nullable(),
  billionParameters: z.number().optional(),
  origin: z.string().optional(),
});

/** What `attempt.json` holds: enough to score the attempt again from the run folder alone. */
export type Identity = z.infer<typeof identitySchema>;

export function readIdentity(dir: string): Promise<Identity | null> {
  return readStored(dir, attemptLayout.identity, identitySchema);
}

async function readAnswerKey(dir: string): Promise<string | undefined> {
  return (await readStored(dir, attemptLayout.identity, identitySchema.pick({ answerKey: true })))?.answerKey;
}

/** The folder that holds what was stored for this answer, if any does. */
export async function findAttempt(runDir: string, id: AttemptId, answerKey: string): Promise<string | null> {
  for (const place of [runLayout.attempt(id), runLayout.superseded(id, answerKey)]) {
    if ((await readAnswerKey(join(runDir, place))) === answerKey) return join(runDir, place);
  }
  return null;
}

/**
 * Makes the attempt's folder that of this answer. An attempt with another answer key is moved aside,
 * not deleted, and comes back if its settings do.
 */
export async function placeAttempt(runDir: string, id: AttemptId, answerKey: string): Promise<string> {
  const dir = join(runDir, runLayout.attempt(id));
  const presentKey = await readAnswerKey(dir);
  if (presentKey !== answerKey) {
    // With no identity, nothing in the folder can be trusted to belong to this answer.
    const oldKey = presentKey ?? `unknown-${Date.now()}`;
    if (await kindOf(dir)) await move(dir, join(runDir, runLayout.superseded(id, oldKey)));
    const earlier = join(runDir, runLayout.superseded(id, answerKey));
    if (await kindOf(earlier)) await move(earlier, dir);
  }
  return dir;
}

export async function openAttempt(runDir: string, { id, contestant, entry, set }: Task): Promise<string> {
  const { answerKey } = entry;
  const dir = await placeAttempt(runDir, id, answerKey);
  const present = await readIdentity(dir);
  const identity: Identity = {
    ...id,
    kind: contestant.kind,
    answerKey,
    settingsKey: entry.settingsKey,
    setKey: set.key,
    prices: contestant.prices,
    billionParameters: contestant.billionParameters,
    origin: entry.origin,
  };
  if (hashValue(identity) !== hashValue(present))
    await writeStored(join(dir, attemptLayout.identity), identity);
  return dir;
}

/** Marks the attempt as unfinished, then removes what scoring makes. The model's replies stay. */
export async function clearScoring(dir: string, blank: Attempt): Promise<void> {
  await writeStored(join(dir, attemptLayout.result), { ...blank, error: "The attempt was interrupted." });
  for (const name of [
    attemptLayout.rounds,
    attemptLayout.site,
    attemptLayout.pages,
    attemptLayout.evidence,
  ]) {
    await removeFolder(join(dir, name));
  }
}

export async function storeRound(
  dir: string,
  round: Round,
  source: Source,
  problem: Problem | null,
): Promise<void> {
  const roundDir = join(dir, attemptLayout.rounds, String(round.round));
  if (round.round === 0 || round.changedFiles.length > 0)
    await writeProject(join(roundDir, "project"), source);
  await writeStored(join(roundDir, "round.json"), { ...round, log: problem?.log ?? null });
}

export async function storePages(dir: string, pages: readonly CapturedPage[]): Promise<void> {
  for (const page of pages) await writeAtomic(join(dir, attemptLayout.picture(page.id)), page.picture);
  await writeStored(join(dir, attemptLayout.captures), {
    pages: pages.map(({ picture: _picture, texts: _texts, ...page }) => page),
  });
}

async function move(from: string, to: string): Promise<void> {
  await removeFolder(to);
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
}
