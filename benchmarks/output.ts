export const say = (line) => process.stdout.write(`${line}\n`);

/** Prints a Markdown table. */
export const table = (head, rows) =>
  say(`\n${[head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}`);

export const share = (part, whole) =>
  whole === 0 ? "–" : `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
