import { type Attempt, groupBy, InputError, kindOf } from "@ui2app/core";
import { rowName } from "./leaderboard.ts";

export interface Side<A = Attempt> {
  name: string;
  attempts: readonly A[];
}

type Owned = { model: string; kind: string };
type Pair<A> = [Side<A>, Side<A>];
type Read<A> = (dir: string) => Promise<{ attempts: readonly A[]; notes: string[] }>;

interface Sides<A> {
  spec: string;
  byModel: Map<string, Side<A>>;
  notes: string[];
}

/** The models of two runs, or of `RUN@MODEL`s, that are to be compared. It serves any benchmark. */
export async function pairSides<A extends Owned>(
  a: string,
  b: string,
  read: Read<A>,
): Promise<{ pairs: Pair<A>[]; notes: string[] }> {
  const left = await readSides(a, read);
  const right = await readSides(b, read);
  return {
    pairs: pairUp(left, right),
    notes: [...new Set([...left.notes, ...right.notes]), ...describeUnpaired(left, right)],
  };
}

async function readSides<A extends Owned>(spec: string, read: Read<A>): Promise<Sides<A>> {
  const { dir, model } = await splitSpec(spec);
  const { attempts: found, notes } = await read(dir);
  const all = groupBy(found, (attempt) => attempt.model);
  if (model !== null && !all.has(model))
    throw new InputError(`${dir}: has no model "${model}".\nIts models are ${[...all.keys()].join(", ")}.`);
  const chosen = [...all].filter(([name]) => model === null || name === model);
  const side = ([name, attempts]: (typeof chosen)[number]): [string, Side<A>] => [
    name,
    { name: `${rowName({ model: name, kind: attempts[0]?.kind ?? "model" })} in ${dir}`, attempts },
  ];
  return { spec, byModel: new Map(chosen.map(side)), notes };
}

/** Both a folder and a model may have an @ in their name. */
export async function splitSpec(spec: string): Promise<{ dir: string; model: string | null }> {
  if (await kindOf(spec)) return { dir: spec, model: null };
  for (const { index } of spec.matchAll(/@/g)) {
    if (await kindOf(spec.slice(0, index)))
      return { dir: spec.slice(0, index), model: spec.slice(index + 1) };
  }
  throw new InputError(`${spec}: does not exist.\nGive a run folder, or RUN@MODEL for one of its models.`);
}

function pairUp<A>(a: Sides<A>, b: Sides<A>): Pair<A>[] {
  if (a.byModel.size === 1 && b.byModel.size === 1)
    return [[...a.byModel.values(), ...b.byModel.values()] as Pair<A>];
  const pairs = [...a.byModel].flatMap(([model, side]): Pair<A>[] => {
    const other = b.byModel.get(model);
    return other ? [[side, other]] : [];
  });
  if (pairs.length > 0) return pairs;
  const { spec, byModel } = a.byModel.size > 1 ? a : b;
  throw new InputError(
    `${a.spec} and ${b.spec}: have no model in common.\nChoose one as ${spec}@MODEL, of ${[...byModel.keys()].join(", ")}.`,
  );
}

function describeUnpaired<A>(a: Sides<A>, b: Sides<A>): string[] {
  const alone = [...a.byModel.keys(), ...b.byModel.keys()].filter(
    (model) => !a.byModel.has(model) || !b.byModel.has(model),
  );
  return alone.length === 0 || a.byModel.size + b.byModel.size === 2
    ? []
    : [`Not compared, being on one side only: ${alone.join(", ")}.`];
}
