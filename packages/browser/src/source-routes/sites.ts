import type { Node } from "@babel/types";
import { ROUTE_CALL } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import { entriesNamed, expressionOf } from "./fields.ts";
import { nameOf } from "./modules.ts";
import { isText, type Reader } from "./values.ts";

/** A place in the source that declares routes. `api` is the router's own name for it, whatever the alias. */
export interface Site {
  kind: "router" | "routes" | "route" | "object";
  api: string;
}

/** The keys by which a route names its page. */
export const PAGE_KEYS = ["element", "Component", "component", "lazy"];

// Enough to follow an alias through a few files.
const STEPS_PER_NAME = 100;

function apiName(reader: Reader, name: Node): string {
  reader.stepsLeft = STEPS_PER_NAME;
  const names = evaluate(reader, name, reader.top).flatMap((value) =>
    !isText(value) && value.kind === "external" ? [value.name] : [],
  );
  return names[0] ?? "";
}

function siteAt(reader: Reader, node: Node, inner: Map<Node, Site>): Site | undefined {
  const field = (key: string): Node[] =>
    entriesNamed(reader, node, key).flatMap((entry) => expressionOf(entry) ?? []);
  if (node.type === "CallExpression") {
    const api = apiName(reader, node.callee);
    return ROUTE_CALL.test(api) ? { kind: api.endsWith("Router") ? "router" : "routes", api } : undefined;
  }
  if (node.type === "JSXElement") {
    const { name } = node.openingElement;
    const api = apiName(reader, name);
    if (/^(Browser|Hash|Memory)?Router$/.test(api)) return { kind: "router", api };
    if (api === "Routes" || api === "Switch") return { kind: "routes", api };
    const wrapsRoute = nameOf(name).endsWith("Route") && field("path").length > 0;
    return api === "Route" || wrapsRoute ? { kind: "route", api } : undefined;
  }
  if (node.type !== "ObjectExpression" || field("path").length === 0) return undefined;
  // Menus, icons and file trees have a `path` too. A route also has a page, or children that do.
  const hasPage = PAGE_KEYS.flatMap(field).some((page) => !page.type.endsWith("Literal"));
  const hasRoutes = field("children").some(
    (list) => list.type === "ArrayExpression" && list.elements.some((item) => item && inner.has(item)),
  );
  return hasPage || hasRoutes ? { kind: "object", api: "" } : undefined;
}

/** Every site of the project, in source order. */
export function findSites(reader: Reader): Map<Node, Site> {
  const sites = new Map<Node, Site>();
  const nodes = [...reader.project.modules.values()].flatMap((module) => module.nodes);
  // Backwards, so that children are judged before their parents.
  for (const node of nodes.reverse()) {
    const site = siteAt(reader, node, sites);
    if (site) sites.set(node, site);
  }
  return new Map([...sites].reverse());
}
