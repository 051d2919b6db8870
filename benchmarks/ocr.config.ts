import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["benchmarks/ocr.bench.ts"], testTimeout: 0, disableConsoleIntercept: true },
});
