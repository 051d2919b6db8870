import { readdirSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { execCases, verdict } from "./support/cli.ts";
import { hasShared, readShared, sharedPath } from "./support/shared.ts";

describe.skipIf(!hasShared)("faulty answers", () => {
  const names = hasShared ? readdirSync(sharedPath("faulty")) : [];
  let attempts = {};
  beforeAll(async () => {
    attempts = await execCases(sharedPath("faulty"), names);
  });

  test.each(names)("%s", (name) => {
    expect(verdict(attempts[name])).toMatchObject(readShared("faulty", name, "expected.json"));
  });
});
