export { checkDataset } from "./check.ts";
export { foldName } from "./controls.ts";
export { DEFAULT_DATASET, loadApp, loadDataset, OFFICIAL_DATASET, selectApps } from "./dataset.ts";
export { listSets } from "./list.ts";
export { readPicture } from "./picture.ts";
export { pullFile } from "./pull/file.ts";
export { pullDataset } from "./pull/pull.ts";
export { saveInventory, saveSet } from "./save-set.ts";
export {
  blocksFileOf,
  findFile,
  loadSet,
  openManifest,
  readInventory,
  readPictures,
  type Screenshot,
  type ScreenshotSet,
} from "./set.ts";
