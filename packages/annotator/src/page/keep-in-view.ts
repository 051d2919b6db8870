/** A ref for the current row of a list that may scroll. */
export function keepInView(row: Element | null): void {
  row?.scrollIntoView({ block: "nearest" });
}
