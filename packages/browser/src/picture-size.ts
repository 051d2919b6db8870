export interface PictureSize {
  width: number;
  height: number;
}

const MAX_SIDE = 5_000;
/** Most photographs are 3:2. */
const PHOTO: PictureSize = { width: 600, height: 400 };
const SQUARE: PictureSize = { width: 128, height: 128 };

const SQUARE_PICTURE = /avatar|dicebear|robohash|randomuser|icon|logo/;
/** Services that take the size as parts of the path: `/300` for a square, `/300x200` or `/300/200`. */
const SIZE_IN_PATH = /picsum|place|lorem|dummy|fakeimg|pravatar/;
/** With these, what follows the size is a colour. */
const COLOUR_IN_PATH = /placehold|dummy|fakeimg/;
/** What comes before a number that names a picture, as in `/id/237/300/200`. */
const NAMING_PART = /\/(id|seed)\/[^/]*/g;

/** The size of the picture at `url`, as far as the address tells, and otherwise a usual one. */
export function pictureSize({ hostname, pathname, searchParams }: URL): PictureSize {
  const parameter = (...names: string[]): number | undefined =>
    names.map((name) => side(searchParams.get(name))).find(Boolean);
  const inPath = (pattern: RegExp, path = pathname): (number | undefined)[] =>
    pattern.exec(path)?.slice(1).map(side) ?? [];
  const usual = SQUARE_PICTURE.test(hostname + pathname) ? SQUARE : PHOTO;

  const square = parameter("size", "s", "sz");
  const sides = COLOUR_IN_PATH.test(hostname)
    ? /\/(\d+)(?:x(\d+))?(?=$|[/.@])/
    : /\/(\d+)(?:[/x](\d+))?(?=$|[/.@])/;
  const [across, down = across] = SIZE_IN_PATH.test(hostname)
    ? inPath(sides, pathname.replace(NAMING_PART, ""))
    : [];
  const statements = [
    [parameter("w", "width"), parameter("h", "height")],
    [square, square],
    [across, down],
    inPath(/(?:^|[/_=.-])(\d+)x(\d+)(?=$|[/_.@-])/, `${pathname}/${searchParams.get("size") ?? ""}`),
    // Cloudinary has `w_300,h_200`, ImageKit `w-300`, and the film and flag databases `w300`.
    [...inPath(/[/,:=]w[_-]?(\d+)(?=$|[/,-])|$/), ...inPath(/[/,:=-]h[_-]?(\d+)(?=$|[/,-])|$/)],
  ];
  const [width, height] = statements.find((stated) => stated.some(Boolean)) ?? [];
  const scaled = (length: number, ratio: number): number => Math.min(MAX_SIDE, Math.ceil(length * ratio));
  if (width) return { width, height: height ?? scaled(width, usual.height / usual.width) };
  return height ? { width: scaled(height, usual.width / usual.height), height } : usual;
}

/** A larger number is an id or a date. */
function side(text: string | null | undefined): number | undefined {
  const pixels = /^\d+$/.test(text ?? "") ? Number(text) : 0;
  return pixels >= 1 && pixels <= MAX_SIDE ? pixels : undefined;
}
