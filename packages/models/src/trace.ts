import type { ModelRequest, Picture } from "@ui2app/core";
import { formatFiles } from "@ui2app/generate";
import type { Model } from "./model.ts";
import { type TracedPage, tracePaths, traceSource } from "./trace-source.ts";

/** Raise this with any change to what is traced, so that a stored answer is not reused. */
const TRACE_VERSION = 1;

/** Rebuilds the pictures in a request as static pages. It never looks at the app's folder. */
export function traceModel(languages?: readonly string[]): Model {
  // Opening reads and hashes the language data, so it is done once for all apps.
  let key: Promise<string> | undefined;
  const answer = async ({ step, messages }: ModelRequest, signal: AbortSignal): Promise<string | null> => {
    const pictures = messages
      .flatMap((message) => (message.role === "user" ? message.parts : []))
      .filter((part) => part.type === "picture");
    if (step.kind === "plan") {
      const plan = tracePaths(pictures.length).map((path) => ({ path, description: "Traced" }));
      return JSON.stringify({ extra_dependencies: {}, plan });
    }
    if (step.kind !== "files") return null;
    return formatFiles(traceSource(await tracePictures(pictures, languages, signal)));
  };
  return {
    name: "trace",
    kind: "baseline",
    prices: null,
    pictureTokens: () => 0,
    async prepare() {
      key ??= ocrKey(languages);
      return {
        identity: ["trace", TRACE_VERSION, await key],
        async reply(request, signal) {
          const text = await answer(request, signal);
          return text === null ? null : { text, finish: "stop", inputTokens: null, outputTokens: null };
        },
      };
    },
  };
}

/** Changes with anything, apart from the picture, that a reading depends on. */
export async function ocrKey(languages?: readonly string[]): Promise<string> {
  const { openOcr } = await import("@ui2app/ocr");
  const ocr = await openOcr({ languages });
  await ocr.close();
  return ocr.key;
}

async function tracePictures(
  pictures: readonly Picture[],
  languages: readonly string[] | undefined,
  signal: AbortSignal,
): Promise<TracedPage[]> {
  const { openOcr, sampleRegions } = await import("@ui2app/ocr");
  const ocr = await openOcr({ languages });
  try {
    const pages: TracedPage[] = [];
    for (const { bytes } of pictures) {
      signal.throwIfAborted();
      const { lines } = await ocr.readReference(bytes);
      pages.push({ lines, regions: await sampleRegions(bytes, lines) });
    }
    return pages;
  } finally {
    await ocr.close();
  }
}
