import { join } from "node:path";
import { InputError, kindOf } from "@ui2app/core";
import { formatFiles } from "@ui2app/generate";
import { readProject } from "@ui2app/scaffold";
import type { Model } from "./model.ts";
import { playBack } from "./replay.ts";

/** Answers with the reference's own source, as text, so that it meets the same parser and build as a model. */
export const oracle: Model = {
  name: "oracle",
  kind: "baseline",
  prices: null,
  pictureTokens: () => 0,
  async prepare(app) {
    const dir = join(app.dir, "source");
    if ((await kindOf(join(dir, "src"))) !== "folder") {
      throw new InputError(
        `${join(dir, "src")}: does not exist, and oracle answers with the reference app's source.\n` +
          'Use oracle with the bundled dataset, "suite", or put the source there.',
      );
    }
    const { files, dependencies } = await readProject(dir);
    const plan = Object.keys(files).map((path) => ({ path, description: "From the reference" }));
    return playBack({
      plan: JSON.stringify({ extra_dependencies: dependencies, plan }),
      files: formatFiles(files),
      repairs: [],
    });
  },
};
