import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, readTree, root } from "../support/files.ts";

const sources = {
  async tarball() {
    const dir = folder();
    await execa("npm", ["pack", "--pack-destination", dir], { cwd: root });
    return [join(dir, readTree(dir)[0][0])];
  },
  // This installs the last commit, not the working tree.
  git: async () => ["--install-links", `git+${pathToFileURL(root)}`],
};

test.each(Object.keys(sources))(
  "installed from a %s, the demo runs and changes nothing there",
  async (name) => {
    const prefix = folder();
    await execa("npm", ["install", "--global", "--prefix", prefix, ...(await sources[name]())], {
      cwd: folder(),
    });
    const snapshot = () => readTree(prefix).map(([path]) => [path, statSync(join(prefix, path)).mtimeMs]);
    const before = snapshot();
    const { stdout } = await execa(join(prefix, "bin/ui2app"), ["demo", "--json"], { cwd: folder() });
    expect(JSON.parse(stdout).summary[0]).toMatchObject({ model: "oracle", exec1: 100, unscored: 0 });
    expect(snapshot()).toEqual(before);
  },
);
