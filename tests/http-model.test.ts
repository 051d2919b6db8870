import { expect, test } from "vitest";
import { app, blocks } from "./support/answers.ts";
import { ui2appJson, verdict } from "./support/cli.ts";
import { filesHolding, folder, picture, writeFiles } from "./support/files.ts";
import { chatProvider, picturesOf, sendChat, textOf } from "./support/provider.ts";

test("a model over HTTP sees every picture and nothing else of the set, and is asked nothing twice", async () => {
  const pictures = await Promise.all(["red", "green", "blue"].map((colour) => picture(colour)));
  const set = folder({
    "img_01_zebrahome.png": pictures[0],
    "img_02_zebrabasket.png": pictures[1],
    "zebrahint.png": pictures[2],
    "manifest.json": {
      app_id: "07_zebrashop",
      screenshots: [
        { filename: "img_01_zebrahome.png", label: "zebrahome", route: "/" },
        { filename: "img_02_zebrabasket.png", label: "zebrabasket", route: "/zebracart" },
      ],
      nav_hints: [{ filename: "zebrahint.png" }, { filename: "absent.png" }],
    },
  });
  const faulty = blocks({
    "src/App.tsx": app({ head: 'import { Spade2 } from "lucide-react";', child: "<Spade2 />" }),
  });
  const { requests, env } = await chatProvider((body, response) => {
    if (picturesOf(body).length === 0) return sendChat(response, app());
    if (body.messages.length === 1) return sendChat(response, '{"plan": [{"path": "src/App.tsx"}]}');
    if (body.messages.length === 3) return sendChat(response, faulty.slice(0, 130), "length");
    return sendChat(response, faulty.slice(130));
  });
  const out = folder();
  const args = ["run", "--model", "openai:scripted", "--dataset", set, "--metrics", "exec", "--out", out];

  const { attempts } = await ui2appJson(args, { env });
  expect(verdict(attempts[0])).toEqual({ at1: false, at3: true, rounds: 1, class: "icon-hallucination" });
  expect(attempts[0].usage).toMatchObject({ requests: 4, inputTokens: 4000, outputTokens: 400 });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([4096, 32768, 32768, 32768]);
  expect(requests.map(({ body }) => picturesOf(body))).toEqual([pictures, pictures, pictures, []]);
  expect(requests[0]).toMatchObject({
    url: "/v1/chat/completions",
    headers: { authorization: `Bearer ${env.OPENAI_API_KEY}` },
  });
  expect(JSON.stringify(requests)).not.toMatch(/zebra|img_0/i);
  expect(textOf(requests[3].body)).toContain('"Spade2" is not exported');
  expect(filesHolding(out, env.OPENAI_API_KEY)).toEqual([]);

  await ui2appJson(args, { env });
  expect(requests).toHaveLength(4);

  // A changed picture is a new question, and the old answer comes back with the old picture.
  writeFiles(set, { "zebrahint.png": await picture("black") });
  await ui2appJson(args, { env });
  expect(requests).toHaveLength(8);
  writeFiles(set, { "zebrahint.png": pictures[2] });
  expect((await ui2appJson(args, { env })).attempts).toEqual(attempts);
  expect(requests).toHaveLength(8);
});
