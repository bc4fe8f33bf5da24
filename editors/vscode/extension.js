// Tells VS Code that a debugging session of the type "emu6809" is served by `emu6809 --dap`.
"use strict";

const vscode = require("vscode");

/** @param {import("vscode").DebugSession} session */
function createDebugAdapterDescriptor(session) {
    const command = vscode.workspace.getConfiguration("emu6809").get("path") || "emu6809";
    const folder = session.workspaceFolder;
    return new vscode.DebugAdapterExecutable(command, ["--dap"],
                                             folder ? {cwd: folder.uri.fsPath} : {});
}

/** @param {import("vscode").ExtensionContext} context */
exports.activate = function (context) {
    context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory(
        "emu6809", {createDebugAdapterDescriptor}));
};
