export { DEFAULT_DATASET, loadApp, loadDataset, selectApps } from "./dataset.ts";
export { compactPicture } from "./picture.ts";
export { saveInventory, saveSet } from "./save-set.ts";
export {
  blocksFileOf,
  loadSet,
  openManifest,
  readInventory,
  readPictures,
  type Screenshot,
  type ScreenshotSet,
} from "./set.ts";
