import { readdir } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import {
  type Blocks,
  blocksSchema,
  hashBytes,
  hashValue,
  InputError,
  type Inventory,
  inventorySchema,
  kindOf,
  type Picture,
  readJson,
} from "@ui2app/core";
import { MANIFEST_EXAMPLE, type Manifest, readManifest } from "./manifest.ts";
import { readPicture } from "./picture.ts";

const FAMILIES = ["Content", "Admin", "Transaction", "Specialty"];

export const INVENTORY_FILE = "inventory.json";

export interface Screenshot {
  filename: string;
  label: string;
  route: string;
  path: string;
  /** `null` in a set of pictures only. */
  blocks: Blocks | null;
}

export interface ScreenshotSet {
  id: string;
  category: string | null;
  dir: string;
  screenshots: Screenshot[];
  /** Pictures that are shown to the model and never scored. */
  hintPaths: string[];
  inventory: Inventory | null;
  /** Changes with what a model is shown. */
  picturesKey: string;
  /** Changes with anything in the set that a score depends on. */
  key: string;
}

/** Finds a file as Windows and macOS would, so that a set made there loads everywhere. */
export async function findFile(dir: string, name: string): Promise<string | null> {
  const path = join(dir, name);
  if ((await kindOf(path)) === "file") return path;
  if ((await kindOf(dirname(path))) !== "folder") return null;
  const fold = (text: string): string => text.normalize().toLowerCase();
  const [match, rival] = (await readdir(dirname(path))).filter(
    (entry) => fold(entry) === fold(basename(path)),
  );
  return match && !rival ? join(dirname(path), match) : null;
}

export function blocksFileOf(filename: string): string {
  return `${filename.replace(/\.[^./]*$/, "")}.blocks.json`;
}

export async function openManifest(dir: string): Promise<{ path: string; id: string; manifest: Manifest }> {
  const path = await findFile(dir, "manifest.json");
  if (!path) {
    throw new InputError(
      `${join(dir, "manifest.json")}: does not exist.\n` +
        `A screenshot set is a folder of pictures with a manifest.json such as ${MANIFEST_EXAMPLE}`,
    );
  }
  const manifest = await readManifest(path);
  return { path, id: manifest.app_id ?? basename(resolve(dir)), manifest };
}

/** Loads a set and checks every file in it. */
export async function loadSet(dir: string): Promise<ScreenshotSet> {
  const { path, id, manifest } = await openManifest(dir);
  const screenshots: Screenshot[] = [];
  for (const entry of manifest.screenshots) {
    const screenshot = await loadScreenshot(dir, path, entry);
    if (screenshots.some((other) => other.path === screenshot.path)) {
      throw new InputError(`${path}: lists ${entry.filename} twice.\nRemove one of the two entries.`);
    }
    screenshots.push(screenshot);
  }
  const bare = screenshots.find((screenshot) => !screenshot.blocks);
  if (bare && screenshots.some((screenshot) => screenshot.blocks)) {
    throw new InputError(
      `${join(dir, blocksFileOf(bare.filename))}: does not exist, while other screenshots of the set have blocks.\n` +
        "Add it, or remove all the set's .blocks.json files.",
    );
  }
  const hints = await Promise.all((manifest.nav_hints ?? []).map((hint) => findFile(dir, hint.filename)));
  const hintPaths = hints.filter((hint) => hint !== null);
  const pictures = await readPictures({ screenshots, hintPaths });
  const picturesKey = hashValue(pictures.map((picture) => hashBytes(picture.bytes)));
  const family = FAMILIES.find((name) => name.toLowerCase() === manifest.category?.toLowerCase());
  const category = family ?? manifest.category ?? null;
  const key = hashValue([picturesKey, category, screenshots.map(({ path: _path, ...rest }) => rest)]);
  return { id, category, dir, screenshots, hintPaths, inventory: await readInventory(dir), picturesKey, key };
}

export async function readInventory(dir: string): Promise<Inventory | null> {
  const path = await findFile(dir, INVENTORY_FILE);
  const fix = 'Correct it. An item looks like { "category": "list", "scope": "S2", "note": "search" }';
  return path === null ? null : readJson(path, inventorySchema, fix);
}

/** What a model is shown, in order: the screenshots, then the navigation hints. */
export function readPictures(set: Pick<ScreenshotSet, "screenshots" | "hintPaths">): Promise<Picture[]> {
  return Promise.all([...set.screenshots.map(({ path }) => path), ...set.hintPaths].map(readPicture));
}

async function loadScreenshot(
  dir: string,
  manifestPath: string,
  { filename, label = "", route = `/${label}` }: Manifest["screenshots"][number],
): Promise<Screenshot> {
  const path = await findFile(dir, filename);
  if (!path) {
    throw new InputError(
      `${manifestPath}: lists ${filename}, which does not exist.\n` +
        "Add the picture, or remove it from the manifest.",
    );
  }
  const blocksPath = await findFile(dir, blocksFileOf(filename));
  const blocks = blocksPath
    ? await readJson(blocksPath, blocksSchema, "Capture the page's blocks again.")
    : null;
  return { filename, label, route, path, blocks };
}
