import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Discovery } from "@ui2app/browser";
import {
  type Attempt,
  type AttemptId,
  attemptLayout,
  attemptSchema,
  InputError,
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

const identitySchema = z.object({ answerKey: z.string() });

/**
 * Makes the attempt's folder that of `answerKey`. An attempt with another key is moved aside, not deleted,
 * and comes back if its settings do.
 */
export async function openAttempt(runDir: string, id: AttemptId, answerKey: string): Promise<string> {
  const dir = join(runDir, runLayout.attempt(id));
  const present = await readStored(dir, attemptLayout.identity, identitySchema);
  if (present?.answerKey === answerKey) return dir;
  if (present) await move(dir, join(runDir, runLayout.superseded(id, present.answerKey)));
  const earlier = join(runDir, runLayout.superseded(id, answerKey));
  if (await kindOf(earlier)) {
    await move(earlier, dir);
  } else {
    // With no identity, nothing in the folder can be trusted to belong to this answer.
    if (await kindOf(dir)) await move(dir, join(runDir, runLayout.superseded(id, `unknown-${Date.now()}`)));
    await writeStored(join(dir, attemptLayout.identity), { ...id, answerKey });
  }
  return dir;
}

/** The stored result. One that is damaged counts as absent, since it can be worked out again for free. */
export async function readResult(dir: string): Promise<Attempt | null> {
  try {
    return await readStored(dir, attemptLayout.result, attemptSchema);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Removes what scoring makes, the result first, and keeps the model's replies. */
export async function clearScoring(dir: string): Promise<void> {
  await rm(join(dir, attemptLayout.result), { force: true });
  for (const name of [attemptLayout.rounds, attemptLayout.site, attemptLayout.pages]) {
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

export async function storePages(dir: string, { pages }: Discovery): Promise<void> {
  for (const page of pages) await writeAtomic(join(dir, attemptLayout.picture(page.id)), page.picture);
  await writeStored(join(dir, attemptLayout.captures), {
    pages: pages.map(({ picture: _picture, ...page }) => page),
  });
}

async function move(from: string, to: string): Promise<void> {
  await removeFolder(to);
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
}
