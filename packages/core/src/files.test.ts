import { expect, test } from "vitest";
import { decodeText } from "./files.ts";

const TEXT = "“café” €5";

test.each([
  ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from([0x93, 0x63, 0x61, 0x66, 0xe9, 0x94, 0x20, 0x80, 0x35])],
])("%s is decoded", (_name, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});
