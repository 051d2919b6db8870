import { type Category, compareText, describeStep, groupBy, type Result } from "@ui2app/core";
import { isDisputed } from "@ui2app/interaction";
import { sign } from "./access.ts";
import type { TaskView } from "./protocol.ts";
import type { Person, Rated, Store } from "./store.ts";
import { type Inventories, itemsOf, keyOf, type Study, type Subject } from "./study.ts";

/** The apps under ids, and in an order, that are this person's own and tell nothing of the model. */
export function shuffleFor<T extends Rated>(
  { key, role }: Person,
  apps: readonly T[],
  { salt }: Store,
): Map<string, T> {
  const entries = apps.map((app) => [sign(salt, `${role} ${key}`, keyOf(app)), app] as const);
  // The ids are random, so their order is a shuffle.
  return new Map(entries.sort(([a], [b]) => compareText(a, b)));
}

/** Each person's queue of the apps that run. */
export class Queues {
  readonly #study: Study;
  readonly #queues = new Map<string, Map<string, Subject>>();

  constructor(study: Study) {
    this.#study = study;
  }

  of(person: Person): Map<string, Subject> {
    const name = `${person.role} ${person.key}`;
    const known = this.#queues.get(name);
    if (known) return known;
    const { subjects, store } = this.#study;
    const running = subjects.filter(({ siteDir }) => siteDir !== null);
    const queue = shuffleFor(person, running, store);
    this.#queues.set(name, queue);
    return queue;
  }

  async tasks(person: Person, inventories: Inventories, showEvidence: boolean): Promise<TaskView[]> {
    const { store, apps } = this.#study;
    const own = groupBy(await store.marks({ person: person.key, role: person.role }), keyOf);
    const ratings = groupBy(person.role === "arbiter" ? await store.marks({ role: "annotator" }) : [], keyOf);
    return [...this.of(person)].flatMap(([id, subject]) => {
      const marks = own.get(keyOf(subject)) ?? [];
      const needsArbiter = (category: Category): boolean => {
        const given = (ratings.get(keyOf(subject)) ?? []).filter(
          ({ item, value }) => item === category && value !== "",
        );
        if (marks.some(({ item, value }) => item === category && value !== "")) return true;
        // Nobody settles a dispute that they are party to.
        return (
          given.every((mark) => mark.person !== person.key) &&
          isDisputed(given.map(({ value }) => value as Result))
        );
      };
      const categories = itemsOf(inventories, subject.app)
        .map(({ category }) => category)
        .filter((category) => person.role !== "arbiter" || needsArbiter(category));
      if (categories.length === 0) return [];
      const pages = (apps.get(subject.app)?.screenshotPaths ?? []).map((_path, index) => {
        const page = subject.attempt.nrs?.pages[index];
        return page ? { reachable: page.reachable, steps: page.steps?.map(describeStep) ?? [] } : null;
      });
      const entries = marks.map(({ item, value, note, at }) => [item, { value, note, at }]);
      const hasEvidence = showEvidence && subject.attempt.iis !== null;
      return { id, app: subject.app, categories, pages, marks: Object.fromEntries(entries), hasEvidence };
    });
  }
}
