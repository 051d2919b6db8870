import type { Picture } from "@ui2app/core";
import sharp from "sharp";

/** The protocol scales down a picture with a longer side. */
const MAX_SIDE = 7_500;

export async function fitPicture(picture: Picture): Promise<Picture> {
  if (Math.max(picture.width, picture.height) <= MAX_SIDE) return picture;
  const { data, info } = await sharp(picture.bytes)
    .resize(MAX_SIDE, MAX_SIDE, { fit: "inside" })
    .png()
    .toBuffer({ resolveWithObject: true });
  return { type: "picture", bytes: data, mediaType: "image/png", width: info.width, height: info.height };
}
