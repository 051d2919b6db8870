import { findMarks } from "./marks.ts";
import { codeEnd, codeStart } from "./prose.ts";
import { SEAL } from "./scan.ts";
import { languageOf } from "./syntax.ts";

/** The block format. A file that could be mistaken for wrapping is put in a fence longer than any it holds. */
export function formatFiles(files: Record<string, string>): string {
  return Object.entries(files)
    .map(([path, content]) => {
      const code = content === "" || content.endsWith("\n") ? content : `${content}\n`;
      if (isPlain(code, path)) return `--- ${path} ---\n${code}`;
      const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
      const fence = SEAL.padEnd(longest + 1, "`");
      return `--- ${path} ---\n${fence}\n${code}${fence}\n`;
    })
    .join("\n");
}

function isPlain(code: string, path: string): boolean {
  const language = languageOf(path);
  return (
    findMarks(code).length === 0 && codeStart(code, language) === 0 && codeEnd(code, language) === code.length
  );
}
