import type { Job } from "../agenda.ts";
import { type Bench, noteArrival, noteNotice, placeAfter } from "../bench.ts";
import { changeOf, newWording, quote, withoutDigits } from "../change.ts";
import { isEmail } from "../entries.ts";
import type { Finding } from "../findings.ts";
import { intentOf } from "../intent.ts";
import { hasMarker, markersIn } from "../marker.ts";
import { isComplaint, isSuccess, noticeOf } from "../messages.ts";
import { rowChanges } from "../rows.ts";
import { depthOf, sharedDepth, type Text, type Widget } from "../view.ts";
import type { Effect } from "../visitor.ts";
import { type Answer, FormFiller } from "./form-filler.ts";
import { Guesses } from "./guesses.ts";

type FormJob = Extract<Job, { kind: "form" }>;

const MAX_GUESSES = 8;
const MAX_RECORD_BUTTONS = 3;

/** Sends a form empty, then with a malformed address, then filled in well. */
export async function tryForm(bench: Bench, job: FormJob): Promise<void> {
  const { visitor, findings } = bench;
  const { place, form } = job;
  const filler = new FormFiller(visitor, place, form);
  const guesses = new Guesses(form, place.view);
  const hasText = form.fields.some(({ kind }) => kind === "text");
  const empty = hasText ? await filler.send(() => "", false) : null;
  const address = form.fields.find(isEmail);
  const malformed = address
    ? await filler.send((one) => (one === address ? bench.nonsense : guesses.entry(one)), true)
    : null;
  let good: Answer | null = null;
  for (let sent = 0; sent < MAX_GUESSES; sent++) {
    good = await filler.send((one) => guesses.entry(one), true);
    if (good?.kind !== "refused" || !guesses.learn(good, visitor.view)) break;
  }
  if (!good) return;
  for (const answer of [empty, malformed]) noteFalseNotice(bench, job, answer, good);
  const validation = judgeValidation(job, empty, malformed, good);
  if (validation) findings.push({ ...validation, category: "validation", place });
  if (good.kind === "accepted" && good.effect) noteAccepted(bench, job, good, good.effect);
  else if (good.kind === "silent" && good.effect && createsRecord(job))
    findings.push({
      category: "crud",
      outcome: "dead",
      place,
      moves: good.moves,
      note: `Sending ${nameOf(job)} changes nothing.`,
    });
}

/** A form that the browser stopped was never sent, so a message that comes then as for good input tells nothing. */
function noteFalseNotice({ findings }: Bench, job: FormJob, answer: Answer | null, good: Answer): void {
  if (!answer?.effect?.views.some(({ refusals }) => refusals.length > 0)) return;
  const notice = noticeOf(answer.effect);
  const usual = good.kind === "accepted" && good.effect ? noticeOf(good.effect) : undefined;
  if (!notice || !usual || withoutDigits(notice.text) !== withoutDigits(usual.text)) return;
  findings.push({
    category: "notification",
    outcome: "dead",
    place: job.place,
    moves: answer.moves,
    falseNotice: notice,
    note: `The message ${quote(notice.text)} comes although ${nameOf(job)} was refused.`,
  });
}

const nameOf = ({ form }: FormJob): string =>
  `the form of ${quote((form.submit ?? form.fields[0])?.label ?? "")}`;

function createsRecord({ form, openers, base }: FormJob): boolean {
  const isOpenedFor = openers.some((opener) => ["create", "update"].includes(intentOf(opener, base)));
  return (
    isOpenedFor ||
    /^\W*(add|create(?! (an |my |your )?account)|post|publish)\b/.test(form.submit?.words ?? "")
  );
}

function judgeValidation(
  job: FormJob,
  empty: Answer | null,
  malformed: Answer | null,
  good: Answer,
): Pick<Finding, "outcome" | "note" | "moves" | "doubtful"> | null {
  const name = nameOf(job);
  const stopped = [malformed, empty].find((answer) => answer?.kind === "refused");
  const { moves } = good;
  if (!empty) return null;
  if (!stopped) {
    const demands = job.form.fields.some(
      (one) => one.field?.required || one.field?.type === "password" || isEmail(one),
    );
    if (empty.kind === "silent" && good.kind === "accepted") {
      const note = `Left empty, ${name} is not sent, and does not say why.`;
      return { outcome: malformed?.kind === "accepted" ? "dead" : "flawed", doubtful: true, moves, note };
    }
    const note =
      good.kind === "silent"
        ? `Whatever is typed, ${name} does not react.`
        : `Left empty, ${name} is accepted.`;
    return {
      outcome: "dead",
      doubtful: !demands || !job.form.submit,
      moves: good.kind === "silent" ? moves : empty.moves,
      note,
    };
  }
  const message = quote(stopped.complaints[0]?.text ?? "");
  const opening = (text = ""): string => text.split(" ").slice(0, 4).join(" ");
  const [first] = stopped.complaints;
  const isRepeated = good.effect?.after.texts.some(
    ({ text }) => !isComplaint({ text, red: false }) && opening(text) === opening(first?.text),
  );
  if (isRepeated)
    return {
      outcome: "dead",
      doubtful: true,
      moves,
      note: `Good or bad, input gets ${message} from ${name}.`,
    };
  if (malformed?.kind === "accepted")
    return {
      outcome: "flawed",
      moves: malformed.moves,
      note: `Left empty, ${name} is refused, but it accepts an address with no “@”.`,
    };
  const said = (answer: Answer): string => answer.complaints.map(({ text }) => text).join();
  // A form that answers good input with another complaint, such as a wrong password, has checked the first.
  if (good.kind === "refused" && said(good) === said(empty))
    return { outcome: "flawed", doubtful: true, moves, note: `Whatever is typed, ${name} says ${message}.` };
  // The browser checks a form that does nothing at all, too.
  if (good.kind === "silent" && stopped.complaints[0]?.path === "")
    return {
      outcome: "flawed",
      doubtful: true,
      moves,
      note: `Bad input gets ${message} from ${name}, and good input gets nothing.`,
    };
  return {
    outcome: "works",
    moves: moves.length > stopped.moves.length ? moves : stopped.moves,
    note: `Bad input gets ${message} from ${name}, and good input does not.`,
  };
}

function noteAccepted(bench: Bench, job: FormJob, { moves }: Answer, effect: Effect): void {
  const { findings, deeds, agenda } = bench;
  const { place, form, base } = job;
  const { before, after } = effect;
  const name = nameOf(job);
  const change = changeOf(before, after);
  const typed = new Set(moves.map(({ text }) => text?.toLowerCase()));
  // Where a form makes no record and leads to no other, a sentence that it brings up answers it.
  const isConfirmation = ({ text }: Text): boolean =>
    /^\S+( \S+){2,}[.!]$/.test(text) &&
    !typed.has(text.toLowerCase()) &&
    !createsRecord(job) &&
    !change.addedWidgets.some(({ field }) => field);
  if (!noteNotice(bench, place, moves, effect)) {
    const thanks = change.navigated
      ? undefined
      : newWording(change.added, change.removed).find(
          (text) => !text.inControl && text.text.includes(" ") && (isSuccess(text) || isConfirmation(text)),
        );
    const note = thanks ? `Sending ${name} brings up ${quote(thanks.text)}.` : `No message follows ${name}.`;
    const isRow = rowChanges(before, after).some(({ come }) =>
      come.some(({ texts }) => texts.includes(thanks?.text ?? "") && texts.length > 2),
    );
    if (!isRow)
      findings.push({
        category: "notification",
        outcome: thanks ? "works" : "dead",
        notice: thanks,
        doubtful: true,
        place,
        moves,
        note,
      });
  }

  const notice = noticeOf(effect);
  const isEdit = form.fields.some(
    ({ field, kind }) => kind === "text" && /\p{L}{3}/u.test(field?.value ?? ""),
  );
  const from = change.navigated ? agenda.pageAt(after.url)?.view : base;
  const rows = from ? rowChanges(from, after) : [];
  const grown = rows.find(
    ({ gone, come }) => come.length > gone.length || come.some(({ texts }) => texts.some(hasMarker)),
  );
  // A preview shows what is typed before it is sent, and a greeting repeats it: neither is a record.
  const shown = markersIn(after).filter(
    (text) =>
      text.id !== notice?.id &&
      !isSuccess(text) &&
      !before.texts.some(({ id, text: old }) => id === text.id && old === text.text),
  );
  const isRecord =
    shown.some(({ text }) => typed.has(text.toLowerCase())) || (shown.length > 0 && (grown || isEdit));
  const hasMarkerTyped = moves.some(({ text }) => hasMarker(text ?? ""));
  const net = from && changeOf(from, after);
  // A first record takes the place of the words that said there were none.
  const changed = [...shown, ...(shown.length > 0 ? [] : (net?.added ?? [])), ...(net?.removed ?? [])];
  // A form that the screenshots show whole may add to a list that lies below them.
  const isShown = [form.fields[0], form.submit].every(
    (one) => one && bench.grounding?.controlOf(one, place.view),
  );
  const found = {
    category: "crud",
    outcome: "works",
    place,
    moves,
    subject: isShown ? undefined : changed,
  } as const;
  const isMade =
    isRecord || (grown?.come.length === 1 && (grown.come[0]?.texts.length ?? 0) > 1 && !hasMarkerTyped);
  if (isMade) {
    const operation = isEdit && !(grown && grown.come.length > grown.gone.length) ? "update" : "create";
    findings.push({
      ...found,
      operation,
      note: `What is typed into ${name} shows as ${operation === "create" ? "a new" : "a changed"} record.`,
    });
  }
  const owesRecord =
    !isMade &&
    hasMarkerTyped &&
    createsRecord(job) &&
    net?.added.every((text) => isSuccess(text) || text.live) === true;
  const isSignIn = form.fields.some(({ field }) => field?.type === "password");
  if (!isSignIn)
    deeds.push({
      place,
      moves,
      base,
      owesRecord,
      isUnseen: hasMarkerTyped && !isMade,
      label: form.submit?.label ?? "Enter",
      kind: hasMarkerTyped || isMade ? "record" : "other",
    });
  noteArrival(bench, job, moves, after);
  const isOwn = ({ kind, path }: Widget): boolean =>
    kind === "button" && shown.some((text) => sharedDepth(text.path, path) >= depthOf(path) - 2);
  if (isMade && !findings.some(({ operation }) => operation === "delete"))
    agenda.addRecord(
      placeAfter(place, moves, after),
      change.addedWidgets.filter(isOwn).slice(0, MAX_RECORD_BUTTONS),
      job.root,
    );
}
