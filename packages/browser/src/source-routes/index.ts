import type { Node } from "@babel/types";
import type { SourceFiles } from "@ui2app/core";
import { evaluate } from "./evaluate.ts";
import { fieldOf } from "./fields.ts";
import { modulesInUse, readProject } from "./modules.ts";
import { expandOptional, joinPath } from "./paths.ts";
import { findSites, type Site } from "./sites.ts";
import { closureOf, createReader, isText, type Reader } from "./values.ts";
import { walkSite } from "./walk.ts";

export interface SourceRoutes {
  /** Whether the routes stand after a `#` in the URL. */
  hash: boolean;
  /** Absolute patterns such as `/posts/:slug`, with the basename, in source order. */
  patterns: string[];
}

// The work allowed grows with the size of the source and no faster. Real apps use a small part of it.
const BASE_STEPS = 500_000;
const STEPS_PER_NODE = 40;
const STEPS_PER_SITE = 500;
const MAX_BASENAMES = 4;

function findPaths(reader: Reader, sites: Map<Node, Site>): string[] {
  let pool = BASE_STEPS + STEPS_PER_NODE * reader.project.scopes.size;
  const found = new Map<Node, string[]>();
  const covered = new Set<Node>();
  // Any site might be an outermost one, until another turns out to lead to it and so gives it its prefix.
  for (const node of sites.keys()) {
    if (covered.has(node)) continue;
    // Half the pool at most, so that one runaway site cannot starve the others.
    const allowed = STEPS_PER_SITE + Math.floor(pool / 2);
    reader.stepsLeft = allowed;
    const { paths, reached } = walkSite(reader, sites, node);
    pool = Math.max(0, pool - (allowed - reader.stepsLeft));
    const complete = reader.stepsLeft >= 0;
    for (const inner of complete ? reached : []) {
      covered.add(inner);
      found.delete(inner);
    }
    found.set(node, paths);
  }
  return [...found.values()].flat();
}

function basenamesOf(reader: Reader, router: Node): string[] {
  reader.stepsLeft = STEPS_PER_SITE;
  const options =
    router.type === "CallExpression"
      ? evaluate(reader, router.arguments[1], reader.top)
      : [closureOf(router, reader.top)];
  const names = fieldOf(reader, options, "basename").filter(isText);
  return names.length > 0 ? names : ["/"];
}

/**
 * The routes that a React Router app declares, read from its source without running it.
 * In doubt a route is included: a spare one costs a page load, a missed one costs the model its score.
 */
export function findSourceRoutes(files: SourceFiles): SourceRoutes {
  const project = readProject(files);
  const reader = createReader(project);
  const sites = findSites(reader);

  // A router in a file that nothing imports must not decide the form of every URL.
  const inUse = modulesInUse(project);
  const declared = [...sites].filter(([, site]) => site.kind === "router");
  const mounted = declared.filter(([node]) => {
    const scope = project.scopes.get(node);
    return scope && inUse.has(scope.module);
  });
  const routers = mounted.length > 0 ? mounted : declared;

  const basenames = routers.length > 0 ? routers.flatMap(([node]) => basenamesOf(reader, node)) : ["/"];
  const paths = [...new Set(findPaths(reader, sites))].flatMap(expandOptional);
  const patterns = [...new Set(basenames)]
    .slice(0, MAX_BASENAMES)
    .flatMap((basename) => paths.map((path) => joinPath(basename, path)));
  return { hash: routers.some(([, site]) => site.api.includes("Hash")), patterns: [...new Set(patterns)] };
}
