// For the type check: as much of Node.js and VS Code as the extension uses.
declare module "child_process" {
    function spawnSync(command: string, args: string[], options: {cwd?: string}): {error?: Error};
}

declare module "vscode" {
    interface Disposable {
        dispose(): void;
    }
    interface ExtensionContext {
        subscriptions: Disposable[];
    }
    interface DebugSession {
        workspaceFolder?: {uri: {fsPath: string}};
    }
    class DebugAdapterExecutable {
        constructor(command: string, args: string[], options: {cwd?: string});
    }
    namespace workspace {
        function getConfiguration(section: string): {get(key: string): string | undefined};
    }
    namespace debug {
        function registerDebugAdapterDescriptorFactory(type: string, factory: {
            createDebugAdapterDescriptor(session: DebugSession): DebugAdapterExecutable;
        }): Disposable;
    }
}
