export { checkLanguages } from "./languages.ts";
export { type Ocr, type OcrOptions, openOcr } from "./ocr.ts";
export { toPaperBlocks } from "./paper-blocks.ts";
export { decodePicture, type Raster } from "./raster.ts";
export type { Reading } from "./read-picture.ts";
