/** Builds the app into the Python package, which serves it. */
/// <reference types="vitest/config" />
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: "../src/ally/server/static",
    emptyOutDir: true,
    // The content security policy allows no font from a `data:` address.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    // A browser test holds the real budget, in gzipped bytes.
    chunkSizeWarningLimit: 800,
  },
  // At the root, so that its scope is the whole app, and under one name in every release.
  worker: { rolldownOptions: { output: { entryFileNames: "service-worker.js" } } },
  server: { proxy: { "/api": { target: "http://127.0.0.1:7700", ws: true } } },
  test: { setupFiles: "src/test-kit/setup.ts" },
});
