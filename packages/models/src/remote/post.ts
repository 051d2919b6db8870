import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { codeOf, messageOf } from "@ui2app/core";
import { Fault } from "./fault.ts";

const MAX_REDIRECTS = 3;
const MAX_RESPONSE_BYTES = 256 * 2 ** 20;
/** A server can send keep-alive comments for ever, so a request may last only this many idle limits. */
const IDLE_LIMITS_IN_ALL = 12;

export interface HttpRequest {
  url: URL;
  headers: Record<string, string>;
  body: string;
  idleMs: number;
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/**
 * Posts a request and reads the response to its end. Redirects are followed only within the origin.
 * This is not `fetch`, which gives up after 300 s of silence: a model may reason for longer.
 */
export async function post(request: HttpRequest, signal: AbortSignal): Promise<HttpResponse> {
  let { url } = request;
  for (let redirects = 0; ; redirects++) {
    const response = await postOnce({ ...request, url }, signal);
    const { location } = response.headers;
    const moved = [307, 308].includes(response.status) && location && URL.canParse(location, url.href);
    const target = moved ? new URL(location, url) : null;
    if (target?.origin !== url.origin || redirects === MAX_REDIRECTS) return response;
    url = target;
  }
}

async function postOnce(
  { url, headers, body, idleMs }: HttpRequest,
  signal: AbortSignal,
): Promise<HttpResponse> {
  signal.throwIfAborted();
  const limits = new AbortController();
  const giveUp = (reason: string) => (): void => limits.abort(new Fault("transient", reason));
  const totalMs = idleMs * IDLE_LIMITS_IN_ALL;
  const idle = setTimeout(giveUp(`nothing arrived for ${idleMs / 1000} s ("idleSeconds")`), idleMs);
  const total = setTimeout(giveUp(`the reply had not ended after ${totalMs / 1000} s`), totalMs);
  const either = AbortSignal.any([signal, limits.signal]);
  let response: IncomingMessage | undefined;
  try {
    response = await new Promise<IncomingMessage>((resolve, reject) => {
      const send = url.protocol === "https:" ? httpsRequest : httpRequest;
      send(url, { method: "POST", headers, signal: either }, resolve).on("error", reject).end(body);
    });
    idle.refresh();
    const text = await readBody(response, () => idle.refresh());
    either.throwIfAborted();
    return { status: response.statusCode ?? 0, headers: response.headers, text };
  } catch (error) {
    either.throwIfAborted();
    if (error instanceof Fault) throw error;
    const reason = codeOf(error) ?? messageOf(error);
    throw new Fault(
      "transient",
      response ? `the reply broke off (${reason})` : `no response from ${url.origin} (${reason})`,
    );
  } finally {
    clearTimeout(idle);
    clearTimeout(total);
  }
}

async function readBody(response: IncomingMessage, onData: () => void): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  let tail = "";
  for await (const chunk of response as AsyncIterable<Buffer>) {
    onData();
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) throw new Fault("transient", "the reply does not end");
    // The reply is whole and paid for, even if the server now keeps the connection open or resets it.
    tail = (tail + chunk.subarray(-32).toString("latin1")).slice(-32);
    if (/\ndata: ?\[DONE\]\s*$/.test(tail)) break;
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
