import { readdirSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { execCases, verdict } from "./support/cli.ts";
import { filesHolding, folder } from "./support/files.ts";
import { hasShared, readShared, sharedPath } from "./support/shared.ts";

describe.skipIf(!hasShared).each(["faulty", "messy"])("%s answers", (kind) => {
  const names = hasShared ? readdirSync(sharedPath(kind)) : [];
  const out = folder();
  let attempts = {};
  beforeAll(async () => {
    attempts = await execCases(sharedPath(kind), names, { out });
  });

  test.each(names)("%s", (name) => {
    const { files, contains, ...expected } = readShared(kind, name, "expected.json");
    expect(verdict(attempts[name])).toMatchObject(expected);
    if (files) expect(attempts[name].files.toSorted()).toEqual(files);
    if (contains)
      expect(filesHolding(out, contains)).toContainEqual(expect.stringContaining(`${name}/1/rounds/0/`));
  });
});
