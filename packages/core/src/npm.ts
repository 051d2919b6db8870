import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { kindOf } from "./files.ts";
import { withLock } from "./lock.ts";
import { removeFolder } from "./scratch.ts";

const NPM_LIMIT_MS = 600_000;

/** Settings that a surrounding `npm run` or the user's `.npmrc` must not change. */
const FIXED_FLAGS = [
  "--ignore-scripts",
  "--global=false",
  "--workspaces=false",
  "--include=dev",
  "--include=optional",
  "--include=peer",
  "--legacy-peer-deps=false",
  "--install-strategy=hoisted",
  "--package-lock=true",
  "--dry-run=false",
  "--audit=false",
  "--fund=false",
  "--json",
  // A registry package may itself depend on a repository or a URL. The last flag is for npm before 11.
  "--allow-git=none",
  "--allow-remote=none",
  "--allow-file=none",
  "--allow-directory=none",
  "--git=ui2app-refuses-git",
];

export interface NpmError {
  code: string;
  text: string;
}

/** Runs npm in `dir`, never with install scripts. Returns its error, or `null`. */
export async function runNpm(dir: string, args: string[], signal: AbortSignal): Promise<NpmError | null> {
  const { execa } = await import("execa");
  const result = await execa("npm", [...args, `--prefix=${dir}`, ...FIXED_FLAGS], {
    cwd: dir,
    stdin: "ignore",
    reject: false,
    timeout: NPM_LIMIT_MS,
    cancelSignal: signal,
  });
  signal.throwIfAborted();
  if (!result.failed) return null;
  try {
    const { error } = JSON.parse(result.stdout) as {
      error: { code?: string; summary: string; detail: string };
    };
    return { code: error.code ?? "", text: `${error.summary}\n${error.detail}` };
  } catch {
    return { code: "", text: result.stderr?.slice(-500) || (result.shortMessage ?? "") };
  }
}

/**
 * Makes the cached folder `dir` unless it exists. `fill` works on a draft holding `files`, which becomes
 * `dir` only if it returns `null`, so a folder that exists is whole.
 */
export async function fillOnce<Refusal>(
  dir: string,
  files: Record<string, string>,
  signal: AbortSignal,
  fill: (draft: string) => Promise<Refusal | null>,
): Promise<Refusal | null> {
  if (await kindOf(dir)) return null;
  await mkdir(dirname(dir), { recursive: true });
  return withLock(`${dir}.lock`, { signal }, async () => {
    if (await kindOf(dir)) return null;
    // The npm of a killed process may still be writing to its own draft.
    const drafts = `${dir}.drafts`;
    const draft = join(drafts, String(process.pid));
    await mkdir(draft, { recursive: true });
    try {
      for (const [name, text] of Object.entries(files)) await writeFile(join(draft, name), text);
      const refusal = await fill(draft);
      if (refusal === null) await rename(draft, dir);
      return refusal;
    } finally {
      await removeFolder(drafts).catch(() => {});
    }
  });
}
