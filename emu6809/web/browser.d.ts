/* What browsers have, and TypeScript 4.8 does not know of. */
interface Window {
    DecompressionStream: new (format: string) => TransformStream<Uint8Array, Uint8Array>;
}
