import { InputError } from "@ui2app/core";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

/** Parses JSON with comments and trailing commas. Errors give a line and never the text, which may hold a key. */
export function parseJsonc(path: string, text: string): unknown {
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const reason = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw new InputError(
      `${path}: not valid JSON on line ${lineAt(error.offset)} (${reason.toLowerCase()}).\n` +
        "Put names and texts in straight double quotes, and commas between fields.",
    );
  }
  const repeat = tree && findRepeat(tree);
  if (repeat) {
    throw new InputError(
      `${path}: "${repeat.value}" is given a second time on line ${lineAt(repeat.offset)}.\nRemove or rename one.`,
    );
  }
  // The parser's objects have no prototype, which ordinary code does not expect.
  return tree && JSON.parse(JSON.stringify(getNodeValue(tree)));
}

/** The first name that stands twice in one object. JSON parsers keep the last without a word. */
function findRepeat({ type, children = [] }: Node): Node | undefined {
  const names = type === "object" ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const repeat = names.find((name, index) => names.findIndex(({ value }) => value === name.value) < index);
  return repeat ?? children.map(findRepeat).find(Boolean);
}
