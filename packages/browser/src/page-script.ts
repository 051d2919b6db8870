import { readFileSync } from "node:fs";
import { bundledPath } from "@ui2app/core";

/** The name of the page's `Driver`. */
export const DRIVER = "__ui2app";

let bundle: string | undefined;

/** A script that loads the bundle of `@ui2app/page` as `page`, where no other script can reach it, and runs `code`. */
export function withBundle(code: string): string {
  bundle ??= readFileSync(bundledPath("dist", "page.iife.js"), "utf8");
  return `(() => {\n${bundle}\n${code}\n})()`;
}
