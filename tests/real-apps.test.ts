import { beforeAll, describe, expect, test } from "vitest";
import { byApp, ui2appJson } from "./support/cli.ts";
import { hasShared, readShared, sharedPath } from "./support/shared.ts";

describe.skipIf(!hasShared)("recorded answers to real apps", () => {
  const golden = hasShared ? readShared("golden", "apps.json").apps : [];
  let attempts = {};
  beforeAll(async () => {
    const args = ["run", "--model", `replay:${sharedPath("answers")}`, "--dataset", sharedPath("sets")];
    attempts = byApp((await ui2appJson(args)).attempts);
  });

  test.each(golden)(
    "$app has the VFS of the authors' code on each page that a route or link opens",
    (expected) => {
      const { exec, vfs } = attempts[expected.app];
      expect(exec.at1).toBe(true);
      const differing = expected.pages.filter(
        (page, index) => Math.abs(page.vfs - vfs.pages[index].score) > 2,
      );
      // Only a button opens this page.
      const unlinked = expected.app === "todo-app" ? ["img_03_task_details.png"] : [];
      expect(differing.map((page) => page.screenshot)).toEqual(unlinked);
    },
  );
});
