export { DEFAULT_DATASET, loadApp, loadDataset, selectApps } from "./dataset.ts";
export { compactPicture } from "./picture.ts";
export { saveSet } from "./save-set.ts";
export {
  blocksFileOf,
  loadSet,
  openManifest,
  readPictures,
  type Screenshot,
  type ScreenshotSet,
} from "./set.ts";
