/** Python's `round(value, 1)`: the exact binary value decides, and a true tie goes to the even digit. */
export function roundToTenth(value: number): number {
  // `toFixed` is exact too, but sends ties away from zero. Only .25 and .75 can tie, and .75 agrees.
  if (Math.abs(value % 1) === 0.25) return Math.trunc(value * 10) / 10;
  return Number(value.toFixed(1));
}
