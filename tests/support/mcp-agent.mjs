// An outside agent: it reads the reference over MCP, writes what it saw with its own tools, and opens a script.
import { readFileSync, writeFileSync } from "node:fs";

const { url } = JSON.parse(readFileSync(".mcp.json", "utf8")).mcpServers.recreate;
let id = 0;

async function send(method, params) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }),
  });
  return JSON.parse(/\{.*\}/.exec(await response.text())[0]).result;
}

const call = (name, args = {}) => send("tools/call", { name, arguments: args });

await send("initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "test", version: "1" },
});
const { tools } = await send("tools/list", {});
const [outline, picture] = (await call("open", { app: "reference" })).content;
const heading = /Lantern \w+/.exec(outline.text)[0];
writeFileSync("src/App.tsx", `export default () => <h1>${heading}</h1>;`);
await call("save", { from: "/lamp.png", path: "src/lamp.png" });
const refused = await call("open", { app: "mine" });
const script = await call("open", { app: "reference", route: "/shop.js" });
process.stdout.write(
  JSON.stringify([
    tools.some(({ name }) => name === "click"),
    picture.mimeType,
    refused.isError,
    script.content[0].text.includes("onclick"),
  ]),
);
