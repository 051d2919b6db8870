// sharp's own quantiser takes several times as long as this, and a PNG without a palette twice the room.
import { promisify } from "node:util";
import { crc32, deflate } from "node:zlib";

const PALETTE_SIZE = 256;
/** Colours that differ only in the two lowest bits of each channel are one shade. */
const SHADES = 2 ** 18;
/** Six steps a channel cut all colours into 216 cells. */
const CELL_WIDTH = 43;
const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
const BITS_PER_PIXEL = 8;
const INDEXED_COLOUR = 3;

interface Shade {
  key: number;
  rgb: readonly number[];
}

/** Calls `visit` for each stretch of equal pixels in a row. Pages are mostly flat, so there are few. */
function forEachRun(
  pixels: Uint8Array,
  width: number,
  visit: (key: number, from: number, to: number) => void,
): void {
  const aligned = pixels.byteOffset % 4 === 0 ? pixels : new Uint8Array(pixels);
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, pixels.length / 4);
  for (let end = width; end <= words.length; end += width) {
    for (let from = end - width, to = from; from < end; from = to) {
      const word = words[from];
      while (to < end && words[to] === word) to++;
      const red = (pixels[4 * from] as number) >> 2;
      const green = (pixels[4 * from + 1] as number) >> 2;
      const blue = (pixels[4 * from + 2] as number) >> 2;
      visit((red << 12) | (green << 6) | blue, from, to);
    }
  }
}

/** The distinct shades, the most frequent first. */
function readShades(pixels: Uint8Array, width: number): Shade[] {
  const counts = new Uint32Array(SHADES);
  const shades: Shade[] = [];
  forEachRun(pixels, width, (key, from, to) => {
    if (counts[key] === 0) shades.push({ key, rgb: [...pixels.subarray(4 * from, 4 * from + 3)] });
    counts[key] = (counts[key] as number) + to - from;
  });
  return shades.sort((a, b) => (counts[b.key] as number) - (counts[a.key] as number));
}

/** One shade of every cell, so that a thin stroke keeps its colour, and then the most frequent of the others. */
function choosePalette(shades: readonly Shade[]): Shade[] {
  const cells = new Map<number, Shade>();
  for (const shade of shades) {
    const cell = shade.rgb.reduce((sum, channel) => 6 * sum + Math.floor(channel / CELL_WIDTH), 0);
    if (!cells.has(cell)) cells.set(cell, shade);
  }
  return [...new Set([...cells.values(), ...shades.slice(0, PALETTE_SIZE)])].slice(0, PALETTE_SIZE);
}

function nearest(palette: Uint8Array, [red = 0, green = 0, blue = 0]: Shade["rgb"]): number {
  let [best, least] = [0, Infinity];
  for (let at = 0; at < palette.length; at += 3) {
    const distance =
      ((palette[at] as number) - red) ** 2 +
      ((palette[at + 1] as number) - green) ** 2 +
      ((palette[at + 2] as number) - blue) ** 2;
    if (distance >= least) continue;
    least = distance;
    best = at / 3;
  }
  return best;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, ...data: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...data]);
  return Buffer.concat([uint32(body.length - type.length), body, uint32(crc32(body))]);
}

/** A PNG of opaque RGBA pixels in at most 256 colours. It is for people to look at, not for scores. */
export async function indexedPng(pixels: Uint8Array, width: number): Promise<Buffer> {
  const shades = readShades(pixels, width);
  const palette = Uint8Array.from(choosePalette(shades).flatMap(({ rgb }) => rgb));
  const places = new Uint8Array(SHADES);
  for (const { key, rgb } of shades) places[key] = nearest(palette, rgb);

  const height = pixels.length / 4 / width;
  // Each row begins with its filter, 0 for none.
  const rows = new Uint8Array((1 + width) * height);
  forEachRun(pixels, width, (key, from, to) => {
    const shift = 1 + Math.floor(from / width);
    const place = places[key] as number;
    for (let at = from + shift; at < to + shift; at++) rows[at] = place;
  });
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", uint32(width), uint32(height), Uint8Array.of(BITS_PER_PIXEL, INDEXED_COLOUR, 0, 0, 0)),
    chunk("PLTE", palette),
    chunk("IDAT", await promisify(deflate)(rows)),
    chunk("IEND"),
  ]);
}
