import { folder } from "./files.ts";

/** An `App.tsx` that passes EXEC, with room for faults. `head` is on line 1. */
export function app({ head = "", body = "", child = "" } = {}) {
  return `${head}
export default function App() {
  ${body}
  return (
    <main>
      <h1>Allotment rota</h1>
      <ol><li>Monday: weeding</li><li>Thursday: watering</li></ol>
      ${child}
    </main>
  );
}
`;
}

export function blocks(files) {
  return Object.entries(files)
    .map(([path, code]) => `--- ${path} ---\n${code}`)
    .join("\n");
}

/** The files of a recorded answer. */
export function recording({ files, dependencies = {}, repairs = [] }) {
  return {
    "plan.txt": JSON.stringify({ extra_dependencies: dependencies, plan: [] }),
    "files.txt": blocks(files),
    ...Object.fromEntries(repairs.map((text, index) => [`repair-${index + 1}.txt`, text])),
  };
}

/** A folder for `replay:`, from answers by app id. */
export function recordings(answers) {
  const files = Object.entries(answers).flatMap(([id, answer]) =>
    Object.entries(recording(answer)).map(([name, text]) => [`${id}/${name}`, text]),
  );
  return folder(Object.fromEntries(files));
}
