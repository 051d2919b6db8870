import { once } from "node:events";
import { type AnnotateOptions, APP_PORTS, startAnnotator } from "@ui2app/annotator";
import { formatTable, print, printError } from "../output.ts";

type AnnotateFlags = Omit<AnnotateOptions, "runs" | "onError"> & { json?: boolean };

export async function annotateCommand(
  runs: string[],
  flags: AnnotateFlags,
  signal: AbortSignal,
): Promise<void> {
  const { close, ...tool } = await startAnnotator({
    ...flags,
    runs,
    onError: (error) => printError(`error: ${error.message}`),
  });
  if (flags.json) {
    print(JSON.stringify(tool));
  } else {
    const rows = [
      ...(flags.host ? [] : [["Annotators", tool.url]]),
      ...tool.people.map(({ name, role, link }) => [role === "arbiter" ? `${name} (arbiter)` : name, link]),
      ["Lead (shows the models)", tool.lead],
    ];
    print(formatTable(rows, 2));
    if (flags.host)
      print(`\nEach link is a secret. The lead's page adds people. Apps use the next ${APP_PORTS} ports.`);
    print(`\nLabels are saved in ${tool.db}. Ctrl-C stops the tool.`);
  }
  if (!signal.aborted) await once(signal, "abort");
  await close();
}
