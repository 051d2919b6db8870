import type { Node } from "@babel/types";
import { evaluateCall } from "./calls.ts";
import { exportOf, fieldOf, valuesOf } from "./fields.ts";
import { ANY_ITEM, type Binding, findModule, isFunction, nameOf } from "./modules.ts";
import {
  closureOf,
  concatenate,
  each,
  enclosingFrames,
  type Frame,
  isText,
  itemsOf,
  listOf,
  type Reader,
  step,
  type Value,
} from "./values.ts";

/** All that an expression might be. Conditions are not judged: both branches count. */
export function evaluate(reader: Reader, node: Node | null | undefined, frame: Frame): Value[] {
  return node ? step(reader, null, () => evaluateNode(reader, node, frame)) : [];
}

function evaluateNode(reader: Reader, node: Node, frame: Frame): Value[] {
  const of = (child: Node | null | undefined): Value[] => evaluate(reader, child, frame);
  switch (node.type) {
    case "StringLiteral":
    case "NumericLiteral":
      return [nameOf(node)];
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value }, index) => {
        const expression = node.expressions[index];
        return expression ? [[value.cooked ?? ""], of(expression)] : [[value.cooked ?? ""]];
      });
      return concatenate(reader, parts);
    }
    case "BinaryExpression":
      return node.operator === "+" ? concatenate(reader, [of(node.left), of(node.right)]) : [];
    case "ConditionalExpression":
      return [...of(node.consequent), ...of(node.alternate)];
    case "LogicalExpression":
      return node.operator === "&&" ? of(node.right) : [...of(node.left), ...of(node.right)];
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "JSXExpressionContainer":
      return of(node.expression);
    case "AwaitExpression":
      return of(node.argument);
    case "ArrayExpression":
      return listOf(
        each(reader, node.elements, (item) =>
          item?.type === "SpreadElement" ? itemsOf(reader, of(item.argument)) : [of(item)],
        ),
      );
    case "Identifier":
    case "JSXIdentifier":
      return evaluateName(reader, node, frame);
    case "MemberExpression":
    case "OptionalMemberExpression":
    case "JSXMemberExpression": {
      const owners = of(node.object);
      const computed = "computed" in node && node.computed;
      const keys = computed ? of(node.property).filter(isText) : [nameOf(node.property)];
      if (keys.length === 0) return valuesOf(reader, owners);
      return each(reader, keys, (key) => fieldOf(reader, owners, key));
    }
    case "ImportExpression": {
      const file = reader.project.scopes.get(node)?.module.file ?? "";
      const module = findModule(reader.project, file, nameOf(node.source));
      return module ? [{ kind: "module", module }] : [];
    }
    case "CallExpression":
    case "OptionalCallExpression":
      return evaluateCall(reader, node, frame);
    case "ClassDeclaration":
    case "ClassExpression":
      return each(reader, node.body.body, (item) =>
        item.type === "ClassMethod" && nameOf(item.key) === "render" ? of(item) : [],
      );
    case "ObjectExpression":
    case "TSEnumDeclaration":
    case "JSXElement":
    case "JSXFragment":
      return [closureOf(node, frame)];
    default:
      return isFunction(node) ? [closureOf(node, frame)] : [];
  }
}

function evaluateName(reader: Reader, node: Node, frame: Frame): Value[] {
  const name = nameOf(node);
  for (let scope = reader.project.scopes.get(node); scope; scope = scope.parent) {
    const binding = scope.names.get(name);
    if (binding) return evaluateBinding(reader, binding, scope.parent ? frame : reader.top);
  }
  return [{ kind: "external", name }];
}

export function evaluateBinding(reader: Reader, binding: Binding, frame: Frame): Value[] {
  const known = frame.bindings.get(binding);
  if (known) return known;
  // Marks the binding as unknown while it is worked out, which ends `const a = [...a]`.
  frame.bindings.set(binding, []);
  let values = evaluateOrigin(reader, binding, frame);
  for (const key of binding.steps ?? []) {
    values = key === ANY_ITEM ? itemsOf(reader, values).flat() : fieldOf(reader, values, key);
  }
  if (values.length === 0) values = evaluate(reader, binding.fallback, frame);
  // What was cut short for lack of steps, or found empty for lack of depth, may be known another time.
  if (reader.stepsLeft < 0 || values.length === 0) frame.bindings.delete(binding);
  else frame.bindings.set(binding, values);
  return values;
}

function evaluateOrigin(reader: Reader, binding: Binding, frame: Frame): Value[] {
  if (binding.kind === "node") return evaluate(reader, binding.node, frame);
  if (binding.kind === "import") {
    const module = findModule(reader.project, binding.file, binding.from);
    if (module)
      return binding.name === "*" ? [{ kind: "module", module }] : exportOf(reader, module, binding.name);
    // The icon set has a `Route` and a `Router` of its own.
    return binding.from === "lucide-react" ? [] : [{ kind: "external", name: binding.name }];
  }
  const call = enclosingFrames(frame).find((at) => at.call?.callee.node === binding.owner)?.call;
  if (call) return call.args[binding.index] ?? [];
  // Reading began inside the function. If it is a callback, its argument is any item of the list.
  const list = binding.index === 0 ? reader.project.receivers.get(binding.owner) : undefined;
  return itemsOf(reader, evaluate(reader, list, frame)).flat();
}
