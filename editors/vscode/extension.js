// Tells VS Code that a debugging session of the type "emu6809" is served by `emu6809 --dap`.
"use strict";

const {spawnSync} = require("child_process");
const vscode = require("vscode");

/** @param {import("vscode").DebugSession} session */
function createDebugAdapterDescriptor(session) {
    const command = vscode.workspace.getConfiguration("emu6809").get("path") || "emu6809";
    const folder = session.workspaceFolder;
    const options = folder ? {cwd: folder.uri.fsPath} : {};
    if (spawnSync(command, ["--version"], options).error) // VS Code would give up without a word
        throw new Error(`Cannot run "${command}". Put emu6809 on PATH, or set emu6809.path.`);
    return new vscode.DebugAdapterExecutable(command, ["--dap"], options);
}

/** @param {import("vscode").ExtensionContext} context */
exports.activate = function (context) {
    context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory(
        "emu6809", {createDebugAdapterDescriptor}));
};
