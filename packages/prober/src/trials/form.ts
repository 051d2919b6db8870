import type { Job } from "../agenda.ts";
import type { Bench } from "../bench.ts";
import { changeOf, quote, withoutDigits } from "../change.ts";
import { isEmail } from "../entries.ts";
import { type Form, memberKey } from "../forms.ts";
import { noticeOf } from "../messages.ts";
import { noteAccepted, promisesToSave } from "./accepted.ts";
import type { Answer } from "./answer.ts";
import { type Effort, FormFiller } from "./form-filler.ts";
import { Guesses } from "./guesses.ts";
import { type Answers, gistOf, judgeValidation, nameOf } from "./validation.ts";

export type FormJob = Extract<Job, { kind: "form" }>;

const MAX_SENDINGS = 12;
/** Words that stay the same through so many guesses are the answer to good input. */
const MAX_UNCLEAR = 3;

/** Sends a form empty, then with a malformed address, then filled in well. */
export async function tryForm(bench: Bench, job: FormJob): Promise<void> {
  const { findings, agenda } = bench;
  const { place, form } = job;
  const { submit, rival } = form;
  const answers = await sendAll(bench, job);
  if (answers === "no form") return submit ? agenda.addClick(job, submit) : undefined;
  if (!answers) return;
  const { empty, malformed, good } = answers;
  if (submit && rival && (good.kind === "silent" || onlyCloses(job, good))) {
    agenda.addClick(job, submit);
    return tryForm(bench, { ...job, form: { ...form, submit: rival, rival: undefined } });
  }

  for (const answer of [empty, malformed]) noteFalseNotice(bench, job, answer, good);
  const validation = judgeValidation(form, answers);
  if (validation) findings.push({ ...validation, category: "validation", place });
  if ((good.kind === "accepted" || good.kind === "unclear") && good.effect)
    noteAccepted(bench, job, good, good.effect);
  else if (good.kind === "silent" && good.effect && submit) {
    const doubtful = !promisesToSave(job) || form.buttons.length > 1;
    const note = `Sending ${nameOf(form)} changes nothing.`;
    findings.push({ category: "crud", outcome: "dead", doubtful, place, moves: good.moves, note });
  }
}

/** `no form`: the button has nothing to do with the fields beside it. */
async function sendAll(
  { visitor, nonsense }: Bench,
  { place, form }: FormJob,
): Promise<Answers | "no form" | null> {
  const filler = new FormFiller(visitor, place, form);
  const guesses = new Guesses(form, place.view);
  const hasText = form.fields.some(({ kind }) => kind === "text");
  const empty = hasText ? await filler.send(() => "", "texts") : null;
  if (empty?.effect && form.submit && !form.submit.submits && !form.submit.floating) {
    const { addedWidgets, removedWidgets } = changeOf(empty.effect.before, empty.effect.after);
    if (addedWidgets.some(({ field }) => field) && !removedWidgets.some(({ field }) => field))
      return "no form";
  }
  const address = form.fields.find(({ field }) => field && isEmail(field));
  const withNonsense = (field: Form["fields"][number], now: Form): string | undefined =>
    address && memberKey(field, now) === memberKey(address, form) ? nonsense : guesses.entry(field, now);
  const malformed = address ? await filler.send(withNonsense, "choices") : null;

  let good: Answer | null = null;
  let effort: Effort = "choices";
  let hasTriedAll = form.buttons.length === 0;
  const unclear: Answer[] = [];
  for (let sent = 0; sent < MAX_SENDINGS; sent++) {
    const last: Answer | null = good;
    good = await filler.send((field, now) => guesses.entry(field, now), effort);
    const now = filler.form;
    if (!good) return last && { empty, malformed, good: last };
    if (good.kind === "accepted" || !now) break;
    if (good.kind === "unclear") unclear.push(good);
    const same = unclear.filter((answer) => gistOf(answer) === gistOf(good));
    if (same.length >= MAX_UNCLEAR && !now.fields.some(({ field }) => field?.type === "password")) break;
    // A complaint that was there for the empty form, or none at all, points to a choice that is still open.
    const isOld = good.complaints.every(({ text }) => empty?.complaints.some((old) => old.text === text));
    const isStuck = (isOld && !hasTriedAll) || !guesses.learn(good.complaints, now);
    if (isStuck && hasTriedAll) break;
    effort = isStuck ? "all" : "choices";
    hasTriedAll ||= isStuck;
  }
  const first = unclear.find((answer) => gistOf(answer) === gistOf(good));
  return good && { empty, malformed, good: good.kind === "unclear" && first ? first : good };
}

/** Whether sending left the page as it was before the form was opened, as a Cancel button does. */
function onlyCloses({ base }: FormJob, { effect }: Answer): boolean {
  const net = effect && changeOf(base, effect.after);
  return effect !== null && net?.added.length === 0 && net.removed.length === 0 && !noticeOf(effect);
}

/** A form that the browser stopped was never sent, so a message that comes then as for good input tells nothing. */
function noteFalseNotice({ findings }: Bench, job: FormJob, answer: Answer | null, good: Answer): void {
  if (!answer?.effect?.views.some(({ refusals }) => refusals.length > 0)) return;
  const notice = noticeOf(answer.effect);
  const usual = good.kind !== "refused" && good.effect ? noticeOf(good.effect) : undefined;
  if (!notice || !usual || withoutDigits(notice.text) !== withoutDigits(usual.text)) return;
  findings.push({
    category: "notification",
    outcome: "dead",
    place: job.place,
    moves: answer.moves,
    falseNotice: notice,
    note: `The message ${quote(notice.text)} comes although ${nameOf(job.form)} was refused.`,
  });
}
