import type { CDPSession } from "playwright-core";
import { pictureSize } from "./picture-size.ts";

/** Both white and black text can be read on it, as on the photograph that it stands for. */
const GREY = "#999";
/** A page that asks for another picture whenever one has loaded would never come to rest. */
const MAX_PER_DOCUMENT = 200;

/**
 * Answers each request for a remote picture with a grey one. This happens inside the browser, because the proxy
 * cannot answer for an https address.
 */
export async function showPlaceholders(cdp: CDPSession, isRemote: (url: URL) => boolean): Promise<void> {
  let shown = 0;
  cdp.on("Page.frameNavigated", ({ frame }) => {
    if (!frame.parentId) shown = 0;
  });
  cdp.on("Fetch.requestPaused", ({ requestId, request }) => {
    const url = URL.canParse(request.url) ? new URL(request.url) : null;
    const answered =
      url && isRemote(url) && ++shown <= MAX_PER_DOCUMENT
        ? cdp.send("Fetch.fulfillRequest", { requestId, ...placeholderFor(url, request.headers.Origin) })
        : cdp.send("Fetch.continueRequest", { requestId });
    // The page may have dropped the request, or be gone.
    answered.catch(() => {});
  });
  await cdp.send("Fetch.enable", { patterns: [{ urlPattern: "http*", resourceType: "Image" }] });
}

function placeholderFor(url: URL, asker = "*") {
  const { width, height } = pictureSize(url);
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
    `preserveAspectRatio="none"><rect width="100%" height="100%" fill="${GREY}"/></svg>`;
  const headers = {
    "content-type": "image/svg+xml",
    // Later loads in the same tab then find it in memory.
    "cache-control": "max-age=3600",
    // A picture with `crossorigin`, or in a mask, loads only with these.
    "access-control-allow-origin": asker,
    "access-control-allow-credentials": "true",
  };
  return {
    responseCode: 200,
    responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
    body: Buffer.from(svg).toString("base64"),
  };
}
