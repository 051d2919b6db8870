import { pathToFileURL } from "node:url";
import { execaSync } from "execa";
import { folder } from "./files.ts";

/** A git repository with one commit of `files`. */
export function repository(files) {
  const cwd = folder(files);
  const git = (...args) => execaSync("git", ["-c", "user.name=t", "-c", "user.email=t@t", ...args], { cwd });
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "--no-gpg-sign", "-m", "First");
  return { url: pathToFileURL(cwd).href, commit: git("rev-parse", "HEAD").stdout };
}
