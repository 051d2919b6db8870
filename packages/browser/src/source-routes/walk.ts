import type { Node } from "@babel/types";
import { call } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import { entriesNamed, fieldOf } from "./fields.ts";
import { isFunction, nameOf } from "./modules.ts";
import { looksLikeData, placePath } from "./paths.ts";
import { PAGE_KEYS, type Site } from "./sites.ts";
import {
  type Closure,
  closureOf,
  each,
  enclosingFrames,
  isClosure,
  isText,
  type Reader,
  step,
  type Value,
} from "./values.ts";

interface Place {
  /** The path of the enclosing `<Routes>`, and of the enclosing route. */
  base: string;
  parent: string;
  /** Whether the enclosing route ends in `*`. Only then can its page hold routes further down. */
  splat: boolean;
  /** Whether a list of routes is expected here, so that any object is one. */
  inRoutes: boolean;
  seen: Set<Value>;
}

const placeAt = (place: Omit<Place, "seen">): Place => ({ ...place, seen: new Set() });

/** The paths declared at and below a site, and the nodes through which they were found. */
export function walkSite(
  reader: Reader,
  sites: Map<Node, Site>,
  root: Node,
): { paths: string[]; reached: Set<Node> } {
  const paths: string[] = [];
  const reached = new Set<Node>();
  const field = (owner: Value, key: string): Value[] => fieldOf(reader, [owner], key);

  function visit(values: Value[], place: Place, props: Value[] = []): never[] {
    return each(reader, values, (value) => {
      if (isText(value) || value.kind === "external") return [];
      if (isClosure(value) && isFunction(value.node)) {
        // A component that renders itself would otherwise do so for ever.
        return step(reader, value.node, () => visit(call(reader, [value], [props]), place, props));
      }
      if (place.seen.has(value)) return [];
      place.seen.add(value);
      if (value.kind === "list") return each(reader, value.items, (item) => visit(item, place));
      if (value.kind === "module") return visitPage(value, place, props);
      return step(reader, value, () => visitClosure(value, place, props));
    });
  }

  function visitPage(owner: Value, place: Place, props: Value[] = []): never[] {
    return visit(
      [...PAGE_KEYS, "default"].flatMap((key) => field(owner, key)),
      place,
      props,
    );
  }

  function visitClosure(value: Closure, place: Place, props: Value[]): never[] {
    const { node, frame } = value;
    const kind = sites.get(node)?.kind;
    if (node.type === "ObjectExpression") {
      // Anywhere else, an object is what a lazy import resolves to.
      return place.inRoutes ? visitRoute(value, place) : visitPage(value, place, props);
    }
    if (kind === "route") return visitRoute(value, place);
    if (kind) {
      reached.add(node);
      const inner =
        node.type === "CallExpression"
          ? evaluate(reader, node.arguments[0], frame)
          : field(value, "children");
      const inRoutes = kind === "routes" || node.type === "CallExpression";
      return visit(inner, placeAt({ ...place, inRoutes }));
    }
    if (node.type === "JSXElement") {
      const { name } = node.openingElement;
      // A tag in lower case is HTML, even if a variable has the same name.
      if (!/^[a-z]/.test(nameOf(name))) visit(evaluate(reader, name, frame), place, [value]);
    }
    return visit(field(value, "children"), place);
  }

  function visitRoute(route: Closure, place: Place): never[] {
    const own = field(route, "path").filter(isText);
    if (route.node === root && route.node.type === "ObjectExpression" && own.some(looksLikeData)) return [];
    reached.add(route.node);
    // The objects from which this route was mapped are accounted for, and not routes of their own.
    const sources =
      own.length > 0 ? enclosingFrames(route.frame).flatMap((at) => at.call?.args.flat() ?? []) : [];
    each(reader, sources, (source) => {
      if (isClosure(source) && source.node.type === "ObjectExpression") reached.add(source.node);
      return [];
    });

    const descend = (parent: string, splat: boolean): never[] => {
      visit(field(route, "children"), placeAt({ base: place.base, parent, splat, inRoutes: true }));
      return splat ? visitPage(route, placeAt({ base: parent, parent, splat, inRoutes: false })) : [];
    };
    if (own.length === 0) {
      if (entriesNamed(reader, route.node, "index").length > 0) paths.push(place.parent);
      return descend(place.parent, place.splat);
    }
    return each(reader, [...new Set(own)], (path) =>
      each(reader, placePath(place.base, place.parent, path), (full) => {
        if (!/^\/?\*$/.test(path)) paths.push(full);
        return descend(full, path.endsWith("*"));
      }),
    );
  }

  visit([closureOf(root, reader.top)], placeAt({ base: "/", parent: "/", splat: false, inRoutes: true }));
  return { paths, reached };
}
