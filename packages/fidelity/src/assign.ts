type Row = readonly number[] | Float64Array;
type Matrix = readonly Row[];

const FREE = -1;

function isFiniteRow(row: Row): boolean {
  for (let at = 0; at < row.length; at++) if (!Number.isFinite(row[at])) return false;
  return true;
}

/**
 * The column of each row in the cheapest one-to-one assignment. There may be more columns than rows.
 *
 * Shortest augmenting paths (Crouse 2016). Ties decide which of two equal texts is paired, and so move
 * the score: the order of the scan and of the arithmetic is SciPy's, and must stay so.
 */
export function assign(cost: Matrix): number[] {
  const width = cost[0]?.length ?? 0;
  if (cost.length > width) throw new RangeError(`Cannot assign ${cost.length} rows to ${width} columns.`);
  for (const row of new Set(cost)) {
    if (row.length !== width || !isFiniteRow(row)) {
      throw new RangeError(`Every row of a cost matrix must hold ${width} finite numbers.`);
    }
  }

  const rowDual = new Float64Array(cost.length);
  const columnDual = new Float64Array(width);
  const columnOf = new Int32Array(cost.length).fill(FREE);
  const rowOf = new Int32Array(width).fill(FREE);
  const distance = new Float64Array(width);
  const cameFrom = new Int32Array(width);
  const unvisited = new Int32Array(width);

  for (let start = 0; start < cost.length; start++) {
    distance.fill(Infinity);
    for (let place = 0; place < width; place++) unvisited[place] = width - 1 - place;
    const visited: number[] = [];
    let shortest = 0;
    let column = FREE;

    for (let row = start; row !== FREE; row = rowOf[column] as number) {
      const costs = cost[row] as Row;
      const dual = rowDual[row] as number;
      const left = width - visited.length;
      let lowest = Infinity;
      let chosen = 0;
      for (let place = 0; place < left; place++) {
        const j = unvisited[place] as number;
        const through = shortest + (costs[j] as number) - dual - (columnDual[j] as number);
        if (through < (distance[j] as number)) {
          distance[j] = through;
          cameFrom[j] = row;
        }
        const length = distance[j] as number;
        if (length < lowest || (length === lowest && rowOf[j] === FREE)) {
          lowest = length;
          chosen = place;
        }
      }
      shortest = lowest;
      column = unvisited[chosen] as number;
      unvisited[chosen] = unvisited[left - 1] as number;
      visited.push(column);
    }

    rowDual[start] = shortest;
    for (const j of visited) {
      const slack = shortest - (distance[j] as number);
      const row = rowOf[j] as number;
      if (row !== FREE) rowDual[row] = (rowDual[row] as number) + slack;
      columnDual[j] = (columnDual[j] as number) - slack;
    }

    // The path ends at the starting row, the only one on it that had no column.
    while (column !== FREE) {
      const row = cameFrom[column] as number;
      const previous = columnOf[row] as number;
      rowOf[column] = row;
      columnOf[row] = column;
      column = previous;
    }
  }
  return [...columnOf];
}

export interface Pair {
  row: number;
  column: number;
  gain: number;
}

/**
 * The one-to-one pairs with the largest total gain, in row order: as many as the shorter side allows,
 * pairs that gain nothing included. The cost is 1 − gain on a matrix padded square with 1, as in the
 * paper; solving the rectangle itself would give the same total but break ties differently.
 */
export function bestPairs(gains: Matrix): Pair[] {
  const width = gains[0]?.length ?? 0;
  if (gains.some((row) => row.length !== width)) {
    throw new RangeError(`Every row of a gain matrix must hold ${width} numbers.`);
  }
  if (width === 0) return [];
  const size = Math.max(gains.length, width);
  const padding = new Float64Array(size).fill(1);
  const cost = Array.from({ length: size }, (_, index) => {
    const row = gains[index];
    if (!row) return padding;
    const costs = padding.slice();
    for (let column = 0; column < width; column++) costs[column] = 1 - (row[column] as number);
    return costs;
  });
  return assign(cost).flatMap((column, row) => {
    const gain = gains[row]?.[column];
    return gain === undefined ? [] : [{ row, column, gain }];
  });
}
