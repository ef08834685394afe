// The package gives types for its entry alone.
declare module "hyparquet-compressors/src/*" {
  export * from "hyparquet-compressors";
}
