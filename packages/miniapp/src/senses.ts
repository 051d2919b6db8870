import { installSenses, type Sense } from "@ui2app/agent";
import { installHandovers } from "./in-page/handovers.ts";

/** The checks and the judge notice the same things. */
export const SENSES: readonly Sense[] = [installSenses, installHandovers];
