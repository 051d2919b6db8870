import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { folder } from "../../../tests/support/files.ts";
import { listen } from "../../../tests/support/sites.ts";
import { siteFiles } from "./site-files.ts";

const top = folder({
  "secret.txt": "secret",
  "site/index.html": "shell",
  "site/about.html": "about",
  "site/docs/index.html": "docs",
  "site/.env": "secret",
});
symlinkSync(join(top, "secret.txt"), join(top, "site/linked.txt"));

test.each([
  ["/about", "200 about"],
  ["/docs?page=2", "302 /docs/?page=2"],
  ["//docs", "302 /docs/"],
  ["/docs/", "200 docs"],
  ["/orders/7", "200 shell"],
  ["/%E0%A4%A", "200 shell"],
  ["/gone.png", "404 Not found"],
  ["/.env", "404 Not found"],
  ["/linked.txt", "404 Not found"],
  ["/../secret.txt", "404 Not found"],
  ["/%2e%2e/secret.txt", "404 Not found"],
])("%s gets %s", async (path, expected) => {
  const { port } = new URL((await listen(siteFiles(join(top, "site")))).origin);
  const response = await new Promise((resolve) => request({ host: "127.0.0.1", port, path }, resolve).end());
  expect(`${response.statusCode} ${response.headers.location ?? (await text(response))}`).toBe(expected);
});
