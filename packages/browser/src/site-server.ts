import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** Where every app believes it is. Nothing listens there: the server below is the page's proxy. */
export const APP_ORIGIN = "http://localhost:4173";

/** An empty page of the app's origin, by way of which a hash route gets a new document. */
export const BLANK_PATH = "/__ui2app_blank";

/** What is left out: pop-ups, downloads, and handing a URL to another program. */
const POLICY = "sandbox allow-scripts allow-same-origin allow-forms allow-modals allow-pointer-lock";

export interface SiteServer {
  proxyUrl: string;
  close(): Promise<void>;
}

/** Serves a built app as a proxy that knows one origin, so a page can reach nothing else. */
export async function serveSite(dir: string): Promise<SiteServer> {
  const files = sirv(dir, { single: true, ignores: false, maxAge: 3600 });
  const server = createServer((request, response) => {
    const url = URL.canParse(request.url ?? "") ? new URL(request.url ?? "") : null;
    if (url?.origin !== APP_ORIGIN) {
      response.writeHead(403).end();
    } else if (url.pathname === BLANK_PATH) {
      response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
    } else {
      request.url = url.pathname;
      request.headers.range = undefined;
      response.setHeader("content-security-policy", POLICY);
      files(request, response);
    }
  });
  server.on("connect", (_request, socket) => {
    // The browser may hang up first; there is nothing left to do either way.
    socket.on("error", () => {});
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    proxyUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
