export { checkLanguages } from "./languages.ts";
export { type Ocr, type OcrOptions, openOcr } from "./ocr.ts";
export { toPaperBlocks } from "./paper-blocks.ts";

export type { Reading } from "./read-picture.ts";
export { type Region, sampleRegions } from "./regions.ts";
