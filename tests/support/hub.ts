import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

const PAGE_SIZE = 3;
const digest = (algorithm, ...parts) =>
  parts.reduce((hash, part) => hash.update(part), createHash(algorithm)).digest("hex");
const blobId = (bytes) => digest("sha1", `blob ${bytes.length}\0`, bytes);
const isLfs = (path) => path.endsWith(".png");

export const commitOf = (revision) => digest("sha1", revision);

export const lfsPointer = (bytes) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${digest("sha256", bytes)}\nsize ${bytes.length}\n`;

function treeOf(files) {
  const entries = Object.entries(files).map(([path, content]) => {
    const bytes = Buffer.from(content);
    const entry = { type: "file", path, size: bytes.length, oid: blobId(bytes) };
    if (!isLfs(path)) return entry;
    const pointer = Buffer.from(lfsPointer(bytes));
    const lfs = { oid: digest("sha256", bytes), size: bytes.length, pointerSize: pointer.length };
    return { ...entry, oid: blobId(pointer), lfs };
  });
  return [{ type: "directory", path: "screenshots", size: 0, oid: commitOf("tree") }, ...entries];
}

async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

function sendJson(response, status, value, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
}

/**
 * A Hugging Face hub that has `UI2App/UI2App`, with files by revision. Pictures are LFS files, which
 * redirect to a store on another origin. `hub.fault(path, response, bytes)` may answer for a file in the
 * hub's place, and then returns a true value. With `gatedTo`, files need that token.
 */
export async function startHub(revisions, { gatedTo } = {}) {
  const hub = { url: "", downloads: [], storeTokens: [], fault: () => false };
  const find = (wanted) => Object.keys(revisions).find((name) => [name, commitOf(name)].includes(wanted));

  const sendFile = (request, response, revision, path) => {
    const bytes = Buffer.from(revisions[revision][path]);
    const from = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
    hub.downloads.push({ path, from });
    if (hub.fault(path, response, bytes)) return;
    const range = from > 0 && { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` };
    response.writeHead(range ? 206 : 200, { "content-length": bytes.length - from, ...range });
    response.end(bytes.subarray(from));
  };

  const store = await listen((request, response) => {
    hub.storeTokens.push(request.headers.authorization);
    const query = new URL(request.url, store).searchParams;
    sendFile(request, response, query.get("revision"), query.get("path"));
  });

  hub.url = await listen((request, response) => {
    const url = new URL(request.url, hub.url);
    const refuse = (status, code) => sendJson(response, status, { error: code }, { "x-error-code": code });
    const route = /^(?:\/api)?\/datasets\/([^/]+\/[^/]+)\/(revision|tree|resolve)\/([^/]+)\/?(.*)$/;
    const [, repo, action, wanted, path] = route.exec(url.pathname)?.map(decodeURIComponent) ?? [];
    if (repo !== "UI2App/UI2App") return refuse(401, "RepoNotFound");
    const revision = find(wanted);
    if (!revision) return refuse(404, "RevisionNotFound");
    if (action === "revision") return sendJson(response, 200, { id: repo, sha: commitOf(revision) });
    if (action === "tree") {
      const tree = treeOf(revisions[revision]);
      const end = Number(url.searchParams.get("cursor")) + PAGE_SIZE;
      url.searchParams.set("cursor", String(end));
      const next = end < tree.length ? { link: `<${url}>; rel="next"` } : {};
      return sendJson(response, 200, tree.slice(end - PAGE_SIZE, end), next);
    }
    if (gatedTo && request.headers.authorization !== `Bearer ${gatedTo}`) return refuse(401, "GatedRepo");
    if (!(path in revisions[revision])) return refuse(404, "EntryNotFound");
    if (!isLfs(path)) return sendFile(request, response, revision, path);
    response.writeHead(302, { location: `${store}/?${new URLSearchParams({ revision, path })}` }).end();
  });
  return hub;
}
