import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** The library as a string. Gzip does badly on base64, so it is compressed before it is encoded. */
const library: Plugin = {
  name: "library",
  resolveId: (id) => (id === "virtual:library" ? `\0${id}` : null),
  load(id) {
    if (id !== "\0virtual:library") return null;
    const packed = gzipSync(readFileSync("pkg/candycorn_web_bg.wasm"), { level: 9 });
    return `export default "${packed.toString("base64")}"`;
  },
};

export default defineConfig({
  plugins: [library, viteSingleFile()],
  build: { modulePreload: false },
  // A page that is opened from disk may start only a classic worker.
  worker: { format: "iife" },
});
