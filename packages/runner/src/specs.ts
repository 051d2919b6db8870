import { basename, isAbsolute } from "node:path";
import { hashValue } from "@ui2app/core";
import { type ResolveOptions, resolveModel } from "@ui2app/models";
import { AGENT_SCHEME, agentContestant, agentName } from "./agent.ts";
import { type Contestant, fromModel } from "./contestant.ts";

/** The name of each distinct spec in results. It holds no absolute path, since a run is shared. */
export function nameSpecs(specs: readonly string[]): Map<string, string> {
  const plainName = (spec: string): string => {
    if (spec.startsWith(AGENT_SCHEME)) return agentName(spec);
    const folder = /^replay:(.*)/s.exec(spec)?.[1];
    return folder && isAbsolute(folder) ? `replay:${basename(folder)}` : spec;
  };
  const distinct = [...new Set(specs)];
  const names = distinct.map(plainName);
  // Two folders or programs may have the same name.
  const isShared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return new Map(
    distinct.map((spec) => {
      const name = plainName(spec);
      return [spec, isShared(name) ? `${name}-${hashValue(spec).slice(0, 6)}` : name];
    }),
  );
}

export async function resolveContestants(
  specs: readonly string[],
  options: ResolveOptions & { agentSeconds?: number },
): Promise<Contestant[]> {
  const contestants: Contestant[] = [];
  for (const [spec, name] of nameSpecs(specs)) {
    const contestant = spec.startsWith(AGENT_SCHEME)
      ? await agentContestant(spec, options.agentSeconds)
      : fromModel(await resolveModel(spec, options));
    contestants.push({ ...contestant, name });
  }
  return contestants;
}
