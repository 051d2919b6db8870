// Turns an app's source into the same app in another language, by a dictionary of its texts.
import { childrenOf, parseScripts } from "@ui2app/browser";

const CODE_ATTRIBUTES =
  /^(className|type|role|to|href|path|id|htmlFor|d|fill|stroke\w*|viewBox|name|key|autoComplete|inputMode)$/;
const fold = (text) => text.replace(/\s+/g, " ").trim();

/** Each place that may hold words for people: its text, and how to write others there. */
function placesIn(node, parent) {
  if (node.type === "ImportDeclaration") return [];
  if (
    node.type === "JSXAttribute" &&
    CODE_ATTRIBUTES.test(node.name.name) &&
    node.value?.type === "StringLiteral"
  ) {
    if (node.name.name !== "name") return [];
  }
  const at = (text, write) =>
    /\p{L}/u.test(text) ? [{ start: node.start, end: node.end, text: fold(text), write }] : [];
  const within = (old, text) => /^\s*/.exec(old)[0] + text + /\s*$/.exec(old)[0];
  if (node.type === "JSXText")
    return at(node.value, (text) => within(node.value, `{${JSON.stringify(text)}}`));
  if (node.type === "TemplateElement")
    return at(node.value.cooked, (text) => within(node.value.cooked, text));
  if (node.type === "StringLiteral") {
    const literal = (text) => JSON.stringify(within(node.value, text));
    return at(node.value, (text) => (parent.type === "JSXAttribute" ? `{${literal(text)}}` : literal(text)));
  }
  // A table may be keyed by the words that a page shows.
  const isKey = parent?.key === node && !parent.computed && !parent.shorthand;
  if (node.type === "Identifier" && isKey && /^[A-Z][a-z]+$/.test(node.name))
    return at(node.name, JSON.stringify);
  if (node.type === "MemberExpression" && !node.computed && /^[A-Z][a-z]+$/.test(node.property.name)) {
    const write = (text) => `[${JSON.stringify(text)}]`;
    return [
      ...placesIn(node.object, node),
      { start: node.object.end, end: node.end, text: node.property.name, write },
    ];
  }
  return childrenOf(node).flatMap((child) => placesIn(child, node));
}

export function translate(files, dictionary, { isRightToLeft = false } = {}) {
  const translated = { ...files };
  for (const [file, program] of parseScripts(files)) {
    for (const { start, end, text, write } of placesIn(program).sort((a, b) => b.start - a.start)) {
      if (Object.hasOwn(dictionary, text))
        translated[file] =
          translated[file].slice(0, start) + write(dictionary[text]) + translated[file].slice(end);
    }
  }
  if (isRightToLeft) translated["src/App.tsx"] += '\ndocument.dir = "rtl";\n';
  return translated;
}
