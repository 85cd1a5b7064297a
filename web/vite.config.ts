import { defineConfig } from "vite";

export default defineConfig({
  // So that the folder works at any path of any host.
  base: "./",
  preview: { host: "127.0.0.1" },
  worker: { format: "es" },
});
