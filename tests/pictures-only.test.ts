import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ui2app, ui2appJson } from "./support/cli.ts";
import { folder, root } from "./support/files.ts";

const pictures = ["img_01_home.png", "img_07_progress.png"].map((name) =>
  readFileSync(join(root, "fixtures/suite/04_tonewick", name)),
);
const set = folder({
  "a.png": pictures[0],
  "b.png": pictures[1],
  "manifest.json": { app_id: "bare", screenshots: [{ filename: "a.png" }, { filename: "b.png" }] },
});

test("trace rebuilds a set that has no blocks, and the result says that OCR was used", async () => {
  const args = ["run", "--model", "trace", "--dataset", set, "--metrics", "exec,vfs,nrs", "--out", folder()];
  const [attempt] = (await ui2appJson(args)).attempts;
  expect(attempt).toMatchObject({
    exec: { at1: true },
    // Its row of dots does not lead to the second page.
    nrs: { score: 50 },
    vfs: { reference: "ocr" },
    vfsStrict: { reference: "ocr" },
  });
  expect(attempt.vfsStrict.lines).toBeGreaterThan(80);
  // Its paint is a mosaic.
  expect(attempt.vfsStrict).toMatchObject({ paint: 0, score: 0, at1: 0 });
  expect((await ui2app(args)).stdout).toContain("The references were read by OCR");
});

test("a pasted screenshot earns no strict score", async () => {
  const project = folder({
    "src/a.png": pictures[0],
    "src/App.tsx": `import a from "./a.png";
      export default () => <main><img src={a} alt="" /><p>Nothing of it is text</p><b /><b /></main>;`,
  });
  const { exec, vfsStrict, nrs } = await ui2appJson([
    "score",
    project,
    "--app",
    set,
    "--metrics",
    "exec,vfs,nrs",
  ]);
  expect([exec.at1, vfsStrict.score, nrs.score]).toEqual([true, 0, 0]);
});
