import type { Ask } from "@ui2app/core";
import type { Section, Table, Unit } from "@ui2app/report";
import type { Workshop } from "@ui2app/runner";
import type { z } from "zod";
import type { PlayerKind, TrackAttempt } from "./result.ts";

/** Plain JSON. It is stored with each attempt, and travels to workers. */
export interface TrackTask {
  id: string;
  /** What reports break results down by, such as `{ Domain: "Science", Level: "Hard" }`. */
  groups: Record<string, string>;
  /**
   * The folder of a task that has files. It is neither stored nor part of any key, so such a task needs
   * another field that changes with the files, and a schema in which `dir` is optional.
   */
  dir?: string;
}

/** A benchmark: a task format, a way to get an answer and a grader. `S`, its settings, and `R` are plain JSON. */
export interface Track<T extends TrackTask = TrackTask, S = unknown, R = unknown> {
  /** The command's name. */
  name: string;
  title: string;
  /** Raise this with any change that can move a score, so that stored results are worked out again. */
  version: number;
  schemas: { task: z.ZodType<T>; settings: z.ZodType<S>; result: z.ZodType<R> };
  /** The helpers that a run may have, by the name of their flag, such as `judge`. */
  roles: Record<string, Role>;
  /**
   * All that the answer depends on, besides who gives it: the prompts, and what the contestant is shown and
   * allowed. With another value the attempt starts anew. Any other change only grades it again.
   */
  answerKey(task: T, settings: S): unknown;
  /** For a contestant that is not asked through `ask`, such as `oracle` or `command:`. `null` for other specs. */
  ownContestant?(spec: string, settings: S): Promise<OwnContestant | null>;
  /**
   * Gets the answer and grades it. The model's failure is a result. Whatever is thrown leaves the attempt
   * unscored, and a repeated command calls this again from the top, with the stored replies at no cost.
   */
  attempt(task: T, context: AttemptContext<S>): Promise<R>;
  /** For `--dry-run`: what one attempt asks of each role, and of the contestant as `model`. What is absent is unknown. */
  demands?(task: T, settings: S): Partial<Record<string, Demand>>;
  /** Why a worker must not make attempts with these settings, which anyone who can write to Redis may choose. */
  refuseOnWorker?(settings: S): Promise<string | null>;
  /** A few words, for the progress line and the list of attempts. */
  describe(result: R): string;
  /** The leaderboard's columns. One with no value in a run is left out, and the first with one ranks the rows. */
  measures: readonly Measure<R>[];
  /** The values of a group in the order in which tables show them. Default: alphabetical. */
  groupOrder?: Record<string, readonly string[]>;
  /** The body of an attempt's page. The stored requests and replies follow it. */
  sections(view: AttemptView<T, S, R>): (Section | null | false)[];
  /** More tables for the first page and the exports. */
  tables?(entries: readonly Entry<T, S, R>[], options: { db?: string }): Table[] | Promise<Table[]>;
  /** What a reader must know before quoting the leaderboard. */
  notes?(attempts: readonly TrackAttempt<S, R>[]): string[];
}

export interface Role {
  /** The contestant hears from it, as from a simulated user, so with another one the attempt starts anew. */
  shapesAnswer?: boolean;
}

/** Up to so many requests, or just one whose text is known and whose reply is taken to be so long. */
export type Demand = { maxRequests: number } | { prompt: string; assumedTokens: number };

export interface OwnContestant {
  kind: "baseline" | "agent";
  /** Changes with whatever its answers depend on. */
  identity: unknown;
}

/** Somebody who can be asked in an attempt. */
export interface Seat {
  name: string;
  kind: PlayerKind;
  /** Changes with who replies. */
  key: string;
  /**
   * Stores each reply under its step and subject, counts its cost, and never asks for it twice. A recording
   * answers by `step.thread`, or else `step.kind`, and `step.index`, and gives `null` past its end.
   */
  ask: Ask;
}

export interface AttemptContext<S> {
  settings: S;
  sample: number;
  /** Only what is stored may be graded. A seat refuses by itself; a track must not start a contestant of its own. */
  rescore: boolean;
  /** `spec` is what followed `--model`. */
  contestant: Seat & { spec: string };
  /** Those that this run has. */
  roles: Partial<Record<string, Seat>>;
  /** The attempt's folder. Write only in subfolders of it. They are emptied before each try. */
  dir: string;
  /** Stores plain JSON that is costly or cannot be made alike twice, such as an outside agent's work. */
  once<V>(name: string, schema: z.ZodType<V>, make: () => Promise<V>): Promise<V>;
  /** Writes a file that outlives the try, as `once` does. Returns its path from `dir`. */
  keep(name: string, content: string | Uint8Array): Promise<string>;
  /** The browser, the toolchain and the cores. Hold a core for local work, and never while a model thinks. */
  workshop: Workshop;
  signal: AbortSignal;
  onStage(stage: string): void;
}

/** Leaves an attempt unscored, with what is known so far for its page. No figure counts `partial`. */
export class Unscored<R> extends Error {
  readonly partial: R;

  constructor(message: string, partial: R) {
    super(message);
    this.partial = partial;
  }
}

/** A mean over tasks, each of which weighs the same however many samples it has. */
export interface Measure<R> {
  /** Its name in JSON. */
  key: string;
  title: string;
  /** Default: `score`, from 0 to 100. */
  unit?: Unit;
  /** `null` leaves the attempt out of this measure's denominator. */
  value(result: R): number | null;
  /** Makes it the sum of all values over the sum of these, with no interval. */
  per?(result: R): number;
  /** Names what several tasks have in common, if that makes them alike. The interval then resamples these. */
  cluster?(result: R): string;
  /** It also gets a table for each of the tasks' groups. The ranking measure always does. */
  byGroup?: boolean;
  /** The title of the table that shows it, if that is not the leaderboard. */
  table?: string;
}

/** An attempt as a report finds it. */
export interface Entry<T, S, R> {
  attempt: TrackAttempt<S, R>;
  task: T;
  /** The name of the file or folder that the task came from, if it is known. */
  taskSet?: string;
  runDir: string;
  /** The attempt's folder, as a POSIX path from `runDir`. */
  folder: string;
}

/** Paths are from the attempt's folder, and cannot lead out of the run. What is absent is `null`. */
export interface AttemptView<T, S, R> extends Entry<T, S, R> {
  /** `null` if the attempt is unscored and left nothing. */
  result: R | null;
  /** The URL of a stored picture. */
  picture(path: string): string | null;
  text(path: string): string | null;
}
