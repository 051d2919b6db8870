import { counted, formatScore } from "../kit/format.ts";
import { html } from "../kit/html.ts";
import { noteList, tiles } from "../kit/page.ts";
import { UP } from "../kit/site.ts";
import { formatInterval } from "../kit/table.ts";
import { tableHtml } from "../kit/table-html.ts";
import { HEADLINES, MEASURES } from "../measures.ts";
import type { Row } from "../rows.ts";
import { attemptsTable, caveatsOf } from "../score-tables.ts";
import { attemptCards } from "./cards.ts";
import { innerPage, type PictureOf } from "./frame.ts";

export function modelPage(row: Row, pictureOf: PictureOf): string {
  const { name, entries } = row;
  const figures = HEADLINES.flatMap((measure) => {
    const value = row.estimate(MEASURES[measure].read);
    const detail = value && [formatInterval(value), `n=${value.n}`].filter(Boolean).join(", ");
    return value
      ? { label: MEASURES[measure].title, value: formatScore(value.mean), detail: detail ?? "" }
      : [];
  });
  const table = attemptsTable(entries, ["nrs", "vfsStrict", "vfs", "vfsOcr", "iis", "overall"], false);
  const firsts = entries.filter(
    ({ attempt }, at) => attempt.vfsStrict && attempt.app !== entries[at - 1]?.attempt.app,
  );
  const apps = new Set(entries.map(({ attempt }) => attempt.app)).size;
  return innerPage({
    title: name,
    header: html`<p>${counted(entries.length, "attempt")} at ${counted(apps, "app")}</p>${tiles(figures)}${noteList(caveatsOf([row]))}`,
    sections: [
      {
        id: "attempts",
        title: "Attempts",
        body: tableHtml(table, { root: UP, hideTitle: true, filter: entries.length > 10 }),
      },
      firsts.length > 0 && {
        id: "pictures",
        title: "Pictures",
        lead: "Each app's first screenshot, and on its right the generated page.",
        body: attemptCards(firsts, UP, pictureOf),
      },
    ],
  });
}
