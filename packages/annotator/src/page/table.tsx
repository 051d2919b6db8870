import { type ReactNode, useState } from "react";

const PAGE_ROWS = 10;

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
}

interface Props<Row> {
  title: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  keyOf: (row: Row) => string;
  /** Shown instead of a table with no rows. */
  empty: string;
  wide?: boolean;
  children?: ReactNode;
}

export const fixed = (value: number | null | undefined, digits: number): string =>
  value?.toFixed(digits) ?? "–";
export const percent = (share: number | null): string =>
  share === null ? "–" : `${Math.round(100 * share)}%`;

/** A card of the overview, a page of rows at a time. */
export function Table<Row>({ title, rows, columns, keyOf, empty, wide, children }: Props<Row>): ReactNode {
  const [wanted, setWanted] = useState(0);
  const last = Math.max(0, Math.ceil(rows.length / PAGE_ROWS) - 1);
  const page = Math.min(wanted, last);
  const start = page * PAGE_ROWS;
  const shown = rows.slice(start, start + PAGE_ROWS);
  const align = ({ numeric }: Column<Row>): string | undefined => (numeric ? "numeric" : undefined);

  return (
    <section className={`card ${wide ? "wide" : ""}`} aria-label={title}>
      <div className="bar">
        <h2 className="grow">{title}</h2>
        {last > 0 && (
          <>
            <span className="muted">
              {start + 1}–{start + shown.length} of {rows.length}
            </span>
            <button type="button" disabled={page === 0} onClick={() => setWanted(page - 1)}>
              Previous
            </button>
            <button type="button" disabled={page === last} onClick={() => setWanted(page + 1)}>
              Next
            </button>
          </>
        )}
      </div>
      {rows.length === 0 ? (
        <p className="muted">{empty}</p>
      ) : (
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column.title} scope="col" className={align(column)}>
                  {column.title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={keyOf(row)}>
                {columns.map((column) => (
                  <td key={column.title} className={align(column)}>
                    {column.cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {children}
    </section>
  );
}
