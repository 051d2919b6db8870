import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { folder } from "../../../tests/support/files.ts";
import { thisHost, withLock } from "./lock.ts";

test("holders never overlap, and a dead process's ticket blocks nobody", async () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const dir = folder({ [`${thisHost()}-${pid}-1-dead`]: "" });
  const steps = [];
  const work = async () => {
    steps.push("in");
    await sleep(20);
    steps.push("out");
  };
  await Promise.all([1, 2, 3].map(() => withLock(dir, {}, work)));
  expect(steps).toEqual(["in", "out", "in", "out", "in", "out"]);
});
