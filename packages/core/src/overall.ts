type Scored = { score: number } | null;

/** The mean of the strict VFS and IIS. Half of it would pass for the whole, so it is `null` if either is. */
export function overallOf({ vfsStrict, iis }: { vfsStrict: Scored; iis: Scored }): number | null {
  return vfsStrict && iis ? (vfsStrict.score + iis.score) / 2 : null;
}
