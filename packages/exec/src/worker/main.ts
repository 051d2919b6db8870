// The process that runs one `vite build`. It is bundled on its own and imports nothing else of the harness.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { confineReads } from "./confine.ts";
import { type ToolError, toFault, unresolved } from "./faults.ts";
import { trimIconIndex } from "./icon-index.ts";
import { collectFaults, refuseTailwindConfig } from "./plugins.ts";
import { type BuildFault, type BuildJob, REPORT_FD } from "./protocol.ts";

const job = JSON.parse(process.argv[2] ?? "") as BuildJob;
const root = process.cwd();
const require = createRequire(join(job.scaffoldModules, "noop.js"));
const load = (path: string) => import(pathToFileURL(path).href);

// Before Vite is loaded, since it keeps references to the file system's functions.
confineReads([...job.roots, "/usr/bin/ldd"]);

const vite = await load(join(job.scaffoldModules, "vite/dist/node/index.js"));
const react = await load(join(job.scaffoldModules, "@vitejs/plugin-react/dist/index.js"));
const tailwindConfig = await load(join(root, "tailwind.config.js"));
const postcssPlugins = [
  refuseTailwindConfig,
  require("tailwindcss")(tailwindConfig.default),
  require("autoprefixer")(),
];

const faults: BuildFault[] = [];
try {
  // The scaffold's vite.config.ts and postcss.config.js, plus the guards.
  await vite.build({
    root,
    mode: job.mode,
    configFile: false,
    envDir: false,
    logLevel: "silent",
    plugins: [react.default(), collectFaults(faults), trimIconIndex(root, job.scaffoldModules)],
    css: { postcss: { plugins: postcssPlugins } },
    build: {
      reportCompressedSize: false,
      ...(job.mode === "development" && { minify: false, sourcemap: true }),
      rollupOptions: {
        onwarn(warning: ToolError, vitesOwn: (warning: ToolError) => void) {
          try {
            vitesOwn(warning);
          } catch {
            faults.push(unresolved(warning.exporter ?? "", warning.id ?? null));
          }
        },
      },
    },
  });
} catch (error) {
  // After a fault that was noted, later errors are only its echoes.
  if (faults.length === 0) faults.push(toFault(error, "other"));
}
writeFileSync(REPORT_FD, JSON.stringify(faults));
process.exit(0);
