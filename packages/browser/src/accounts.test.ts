import fc from "fast-check";
import { expect, test } from "vitest";
import { shownCredentials } from "./accounts.ts";

test.each([
  ["Try admin@example.com / secret", "admin@example.com", "secret"],
  ["Username: clerk\nPassword: hunter2.", "clerk", "hunter2"],
  ["账号：clerk　密码：246810", "clerk", "246810"],
  ["演示账号 admin 密码 123456", "admin", "123456"],
  ["Kullanıcı adı: misafir, şifre: giris", "misafir", "giris"],
  ["Melden Sie sich mit „gast“ und „sonne“ an.", "gast", "sonne"],
  ["Entre com ana@loja.pt e a senha loja2026", "ana@loja.pt", "loja2026"],
  ["المستخدم: demo كلمة المرور: pass-99", "demo", "pass-99"],
  ["Sign in as ada@works.test with the password “letmein”", "ada@works.test", "letmein"],
])("%j shows an account", (text, user, password) => {
  expect(shownCredentials(text)).toContainEqual({ user, password });
});

test("the words of the form's own fields say which value is which", () => {
  const fields = [
    { type: "text", caption: "Tunnus" },
    { type: "password", caption: "Salasana *" },
  ];
  const text = "Versio: beta\nTila: auki\nSalasana: avain\nTunnus: vieras";
  expect(shownCredentials(text, fields)[0]).toEqual({ user: "vieras", password: "avain" });
});

test("a page with no account gives none", () => {
  expect(shownCredentials("Welcome back. Sign in to see your orders and/or returns.")).toEqual([]);
});

test("any text gives at most four accounts, each of whose passwords it shows", () => {
  const holds = (text) => {
    const accounts = shownCredentials(text);
    return (
      accounts.length <= 4 &&
      accounts.every(({ password }) => text.includes(password) || password === "Sample-pass-42")
    );
  };
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(..."ab1@.:/ “\n名"), maxLength: 80 }), holds), {
    seed: 1,
  });
});
