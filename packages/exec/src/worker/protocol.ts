/** What the build process is told, as JSON in its one argument. Its working folder is the project. */
export interface BuildJob {
  /** The only folders that the build may read. */
  roots: string[];
  scaffoldModules: string;
  /** `development` is unminified and has source maps: for explaining a failure, never for a verdict. */
  mode: "production" | "development";
}

/** One thing that stops a build. */
export interface BuildFault {
  kind: "unresolved" | "missing-export" | "transform" | "forbidden" | "system" | "other";
  message: string;
  file: string | null;
  line: number | null;
  frame: string;
  /** The import that was not found, or the export that is missing. */
  name: string | null;
  /** The module that lacks the export. */
  exporter: string | null;
}

/** The descriptor on which the build process reports its faults, as a JSON array. */
export const REPORT_FD = 3;
