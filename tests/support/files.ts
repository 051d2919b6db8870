import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import sharp from "sharp";
import { afterAll } from "vitest";

export const root = resolve(import.meta.dirname, "../..");

const top = realpathSync(mkdtempSync(join(tmpdir(), "ui2app-test-")));
afterAll(() => rmSync(top, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder holding `files`. Objects are written as JSON. */
export function folder(files = {}) {
  return writeFiles(mkdtempSync(join(top, "t")), files);
}

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const plain = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(dir, name), plain ? content : JSON.stringify(content));
  }
  return dir;
}

/** Every file under `dir`, as `[relative path, bytes]`. */
export function readTree(dir) {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [path.slice(dir.length + 1), readFileSync(path)]);
}

/** The files under `dir` that hold `text`. */
export function filesHolding(dir, text) {
  return readTree(dir)
    .filter(([, bytes]) => bytes.includes(text))
    .map(([path]) => path);
}

export function picture(background = "#fff", width = 144, height = 90) {
  return sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();
}

/** A dataset with a one-picture set for each id. */
export async function blankDataset(ids) {
  const png = await picture();
  const manifest = { screenshots: [{ filename: "a.png", label: "home", route: "/" }] };
  const files = ids.flatMap((id) => [
    [`${id}/a.png`, png],
    [`${id}/manifest.json`, manifest],
  ]);
  return folder(Object.fromEntries(files));
}
