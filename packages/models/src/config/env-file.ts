import { kindOf, readText } from "@ui2app/core";

/** Adds the variables of `.env` in the working folder to the environment. Those already set win. */
export async function loadEnvFile(): Promise<void> {
  // A Python virtual environment is often a folder of this name.
  if ((await kindOf(".env")) !== "file") return;
  const { parse } = await import("dotenv");
  for (const [name, value] of Object.entries(parse(await readText(".env")))) process.env[name] ??= value;
}
