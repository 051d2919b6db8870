import type { Field } from "./in-page/targets.ts";

export interface Credentials {
  user: string;
  password: string;
}

const BY_TYPE: Record<string, string> = {
  email: "sam@example.com",
  password: "Sample-pass-42",
  url: "https://example.com",
  tel: "2025550142",
  // These are typed key by key, in the order of the en-US locale.
  date: "06152026",
  time: "1030A",
  month: "June\t2026",
  "datetime-local": "06152026\t1030A",
};

const BY_HINT: [RegExp, string][] = [
  [/e-?mail/, "sam@example.com"],
  [/name/, "Sam Sample"],
  [/cv[cv]|security code/, "123"],
  [/expir|mm ?\/ ?yy/, "12/30"],
  [/card/, "4242424242424242"],
  [/phone|mobile/, "2025550142"],
  [/zip|post(al)? ?code/, "12345"],
  [/\b(otp|pin|code)\b/, "123456"],
  [/price|amount|quantity|\bage\b|guests/, "20"],
];

/** What to type into a field so that a form will probably accept it. */
export function valueFor(field: Field, credentials?: Credentials): string | null {
  if (credentials && field.type === "password") return credentials.password;
  if (credentials && (field.type === "email" || /user|e-?mail|login|account/.test(field.hint)))
    return credentials.user;
  if (field.filled) return null;
  if (field.type === "number") return field.min || "20";
  const guess = BY_TYPE[field.type] ?? BY_HINT.find(([hint]) => hint.test(field.hint))?.[1];
  // A placeholder with a digit in it is usually an example of the right form.
  const example =
    /^[A-Z\d][A-Z\d /-]*$/.test(field.placeholder) &&
    /[1-9]/.test(field.placeholder) &&
    field.type === "text";
  const isCard = /card|expir|cv[cv]/.test(field.hint);
  const value = example && !isCard ? field.placeholder : (guess ?? "A sample entry for this field");
  return field.maxLength > 0 ? value.slice(0, field.maxLength) : value;
}

/** The demo accounts that a sign-in page shows, as in "Try admin@example.com / secret". */
export function shownCredentials(text: string): Credentials[] {
  const head = text.slice(0, 5_000);
  const word = String.raw`["“']?([^\s"”',;()]+)`;
  const user = new RegExp(String.raw`(?:user(?:name)?|e-?mail|login)\s*[:=] *${word}`, "i").exec(head)?.[1];
  const email = /[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+/.exec(head)?.[0];
  const password = new RegExp(
    String.raw`\bpass(?:word)?(?: *[:=] *| is | +(?=["“']|\S*\d))${word}`,
    "i",
  ).exec(head)?.[1];
  const pairs = [...head.matchAll(/([\w.+@-]{1,64}) +[/|·] +([^\s,;()]+)/g)].map(
    ([, name = "", secret = ""]) => [name, secret],
  );
  return [...(password ? [[user ?? email ?? "admin", password]] : []), ...pairs]
    .slice(0, 2)
    .map(([name = "", secret = ""]) => ({ user: name, password: secret.replace(/\.$/, "") }));
}
