// For the type check: as much of Node.js and of the test client as the session uses.
declare const process: {argv: string[]};
declare const Buffer: {from(text: string, encoding: string): Uint8Array};

declare module "assert" {
    function assert(value: unknown): void;
    namespace assert {
        function strictEqual<T>(actual: T, expected: T): void;
        function deepStrictEqual<T>(actual: T, expected: T): void;
        function match(actual: string, expected: RegExp): void;
    }
    export = assert;
}

declare module "fs" {
    function readFileSync(path: string, encoding: string): string;
}

declare module "@vscode/debugadapter-testsupport" {
    interface Frame {
        id: number;
        name: string;
        line: number;
        instructionPointerReference: string;
    }
    class DebugClient {
        constructor(command: string, argument: string, type: string);
        defaultTimeout: number;
        start(): Promise<void>;
        stop(): Promise<void>;
        initializeRequest(): Promise<{body: any}>;
        send(command: string, args: object): Promise<{body: any}>;
        waitForEvent(name: string): Promise<{body: any}>;
        assertOutput(category: string, text: string): Promise<unknown>;
        assertStoppedLocation(reason: string, place: {path: string, line: number}):
            Promise<{body: {stackFrames: Frame[]}}>;
    }
}
