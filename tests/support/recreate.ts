import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, readTree, root } from "./files.ts";

/** Writes an agent's replies as a recording for one task. Returns the spec that plays it. */
export function recorded(name, task, replies) {
  return `replay:${join(folder({ [`${name}/${task}/model.json`]: { agent: replies } }), name)}`;
}

export const writing = (files) =>
  Object.entries(files).map(([path, content]) => ({ tool: "write", path, content }));

/** The suite app that `fixtures/recreate/rewrite` rebuilds. */
export const REWRITTEN = "34_passline";

export function rewriteFiles() {
  const files = readTree(join(root, "fixtures/recreate/rewrite"));
  return Object.fromEntries(files.map(([path, bytes]) => [path, String(bytes)]));
}

/** Explores the app, writes it anew with other markup, mends a failed build and tries the result. */
export function rewriteReplies() {
  const own = rewriteFiles();
  return [
    { tool: "click", target: "Grill" },
    { tool: "write", path: "../outside.txt", content: "" },
    ...writing({ ...own, "src/App.tsx": own["src/App.tsx"].replace('"./content"', '"./contents"') }),
    { tool: "build" },
    { tool: "edit", path: "src/App.tsx", old: '"./contents"', new: '"./content"' },
    { tool: "build" },
    { tool: "open", app: "mine", route: "/#/door" },
    { tool: "click", target: "Join the queue" },
    { tool: "finish" },
  ];
}

const app = (body, head = "") => `${head}\nexport default function App() { return ${body}; }`;

/** The four ways of copying, by the rule that must catch each. */
export function copies({ screenshot, markup, assets = {} }) {
  const url = `url(data:image/png;base64,${screenshot.toString("base64")})`;
  return {
    "pasted-screenshot": {
      "src/App.tsx": app(
        `<div style={{ height: "100vh", backgroundSize: "cover", backgroundImage: "${url}" }} />`,
      ),
    },
    framing: {
      "src/App.tsx": app(
        '<iframe src="http://localhost:4173/" style={{ width: "100vw", height: "100vh" }} />',
      ),
    },
    "replayed-markup": {
      "src/App.tsx": app(
        "<div dangerouslySetInnerHTML={{ __html: pages[location.pathname + location.hash] }} />",
        `const pages = ${JSON.stringify(markup)};`,
      ),
    },
    "lifted-bundle": {
      ...Object.fromEntries(
        Object.entries(assets).map(([name, text]) => [`src/${name}`, text.replaceAll('"/assets/', '"./')]),
      ),
      "src/App.tsx": app(
        "null",
        `setTimeout(() => { ${Object.keys(assets).map((name) => `import("./${name}")`)} });`,
      ),
    },
  };
}

export const readLines = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
