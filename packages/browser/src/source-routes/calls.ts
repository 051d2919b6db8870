import type { CallExpression, OptionalCallExpression } from "@babel/types";
import { evaluate } from "./evaluate.ts";
import { fieldOf, keysOf } from "./fields.ts";
import { isFunction, nameOf } from "./modules.ts";
import {
  closureOf,
  each,
  type Frame,
  frameOf,
  isClosure,
  isText,
  itemsOf,
  listOf,
  type Reader,
  step,
  type Value,
} from "./values.ts";

/** The calls whose first argument is a list of routes. */
export const ROUTE_CALL =
  /^(create(Browser|Hash|Memory)Router|createRoutesFrom(Elements|Children)|useRoutes)$/;

/** What the functions among `callees` might return. */
export function call(reader: Reader, callees: Value[], args: Value[][]): Value[] {
  return each(reader, callees, (callee) => {
    if (!isClosure(callee) || !isFunction(callee.node)) return [];
    const frame = frameOf(reader, callee, args);
    const returned = reader.project.returns.get(callee.node) ?? [];
    return step(reader, frame, () => each(reader, returned, (node) => evaluate(reader, node, frame)));
  });
}

function callMethod(reader: Reader, owners: Value[], method: string, args: Value[][]): Value[] | undefined {
  const [first = [], second = []] = args;
  const items = (): Value[][] => itemsOf(reader, owners);
  const texts = owners.filter(isText);
  switch (method) {
    case "map":
      return listOf(each(reader, items(), (item) => [call(reader, first, [item])]));
    case "flatMap":
      return listOf(each(reader, items(), (item) => itemsOf(reader, call(reader, first, [item]))));
    case "flat":
      return listOf(itemsOf(reader, items().flat()));
    case "concat":
      return listOf(itemsOf(reader, [...owners, ...args.flat()]));
    case "find":
      return items().flat();
    case "then":
      return call(reader, first, [owners]);
    case "toLowerCase":
      return texts.map((text) => text.toLowerCase());
    case "slice":
    case "substring":
      return owners.map((owner) =>
        isText(owner) && args.length === 1 ? owner.slice(Number(first[0])) : owner,
      );
    case "replace":
    case "replaceAll": {
      // A regular expression evaluates to nothing: running one that a model wrote could hang.
      const [from, to] = [first.find(isText), second.find(isText)];
      if (from === undefined || to === undefined || to.length > from.length) return texts;
      return texts.map((text) => text[method](from, () => to));
    }
    case "filter":
    case "sort":
    case "toSorted":
    case "reverse":
    case "trim":
      return owners;
    default:
      return undefined;
  }
}

function callExternal(reader: Reader, name: string, args: Value[][]): Value[] {
  const [first = []] = args;
  const overKeys = (item: (key: string) => Value[]): Value[] =>
    listOf(each(reader, keysOf(reader, first), (key) => [item(key)]));
  switch (name) {
    case "keys":
      return overKeys((key) => [key]);
    case "values":
      return overKeys((key) => fieldOf(reader, first, key));
    case "entries":
      return overKeys((key) => listOf([[key], fieldOf(reader, first, key)]));
    case "useMemo":
      return call(reader, first, []);
    case "useState":
      return listOf([first]);
    default:
      // Wrappers such as `memo`, `lazy` and `Object.freeze` stand for what they wrap.
      return first;
  }
}

export function evaluateCall(
  reader: Reader,
  node: CallExpression | OptionalCallExpression,
  frame: Frame,
): Value[] {
  const { callee } = node;
  const args = each(reader, node.arguments, (argument) => [evaluate(reader, argument, frame)]);
  let callees: Value[];
  if (
    (callee.type === "MemberExpression" || callee.type === "OptionalMemberExpression") &&
    !callee.computed
  ) {
    const owners = evaluate(reader, callee.object, frame);
    const result = callMethod(reader, owners, nameOf(callee.property), args);
    if (result) return result;
    callees = fieldOf(reader, owners, nameOf(callee.property));
  } else {
    callees = evaluate(reader, callee, frame);
  }
  return each(reader, callees, (value) => {
    if (isText(value) || value.kind !== "external") return call(reader, [value], args);
    return ROUTE_CALL.test(value.name) ? [closureOf(node, frame)] : callExternal(reader, value.name, args);
  });
}
