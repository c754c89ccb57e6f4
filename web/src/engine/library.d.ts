declare module "virtual:library" {
  /** The WebAssembly module, gzipped, in base64. */
  const library: string;
  export default library;
}
