/** A project's own files: POSIX paths such as `src/App.tsx`, each with its text. */
export type SourceFiles = Readonly<Record<string, string>>;

/** Package names, each with a version range. */
export type Dependencies = Readonly<Record<string, string>>;

/** Everything that a contestant decides about a project. */
export interface Source {
  files: SourceFiles;
  dependencies: Dependencies;
  /** Files that the answer gave outside `src/`. They are never part of the project. */
  ignoredFiles: SourceFiles;
  /** The file in which the answer broke off at the token limit. */
  truncatedFile: string | null;
}
