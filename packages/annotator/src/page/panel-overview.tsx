import type { ReactNode } from "react";
import type { PanelOverview } from "../protocol.ts";
import { messageOf } from "./api.ts";
import { PeopleTable } from "./overview-people.tsx";
import { Table } from "./table.tsx";
import { usePoll } from "./use-poll.ts";

const OVERVIEW_EVERY_MS = 5000;

export function PanelOverviewView({ token }: { token: string }): ReactNode {
  const { data: overview, error, refresh } = usePoll<PanelOverview>(token, "overview", OVERVIEW_EVERY_MS);
  if (!overview) return <p className="empty card">{error === null ? "Loading…" : messageOf(error)}</p>;
  return (
    <div className="overview">
      {overview.tables.map(({ title, cells: [header = [], ...rows], notes }) => (
        <Table
          key={title}
          {...{ title, rows }}
          keyOf={(row) => row.join()}
          empty="Nothing to compare yet."
          columns={header.map((name, at) => ({
            title: name,
            numeric: at > 0,
            cell: (row: string[]) => row[at],
          }))}
        >
          <p className="muted">{notes.join(" ")}</p>
        </Table>
      ))}
      <PeopleTable {...{ token, overview, refresh }} hasArbiters={false} />
    </div>
  );
}
