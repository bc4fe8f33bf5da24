// A whole debugging session, by Microsoft's test client. tests/referee/test_dap.py runs it.
// Usage: node dap_session.js EMU6809 PROGRAM SOURCE
"use strict";

const assert = require("assert");
const {DebugClient} = require("@vscode/debugadapter-testsupport");
const [emulator, program, path] = process.argv.slice(2);
const client = new DebugClient(emulator, "--dap", "emu6809");
const thread = {threadId: 1};
const lines = require("fs").readFileSync(path, "utf8").split("\n");

/** @param {string} comment that the line has */
function lineOf(comment) {
    return 1 + lines.findIndex(line => line.includes(`/* ${comment} */`));
}

/**
 * Returns the frames.
 * @param {string} command
 * @param {string} reason
 * @param {string} comment of the line at which it is to stop
 */
async function move(command, reason, comment) {
    const [, trace] = await Promise.all([
        client.send(command, thread),
        client.assertStoppedLocation(reason, {path, line: lineOf(comment)})]);
    return trace.body.stackFrames;
}

/** @param {string} expression @param {{id: number}} frame */
async function valueOf(expression, frame) {
    const arguments_ = {expression, frameId: frame.id, context: "hover"};
    return (await client.send("evaluate", arguments_)).body.result;
}

/** @param {{variablesReference: number}} holder */
async function opened({variablesReference}) {
    /** @type {{name: string}[]} */
    const variables = (await client.send("variables", {variablesReference})).body.variables;
    return Object.fromEntries(variables.map(one => [one.name, /** @type {any} */ (one)]));
}

/** @param {{id: number}} frame @param {number} index */
async function scope(frame, index) {
    return opened((await client.send("scopes", {frameId: frame.id})).body.scopes[index]);
}

async function stopInInlinedFunction() {
    const initialized = client.waitForEvent("initialized");
    assert((await client.initializeRequest()).body.supportsStepBack);
    await client.send("launch", {program, headless: true});
    await initialized;
    const set = await client.send("setBreakpoints", {
        source: {path}, breakpoints: [{line: lineOf("hurts"), condition: "hits == 3"}]});
    assert(set.body.breakpoints[0].verified);
    const [frames] = await Promise.all([move("configurationDone", "breakpoint", "hurts"),
        client.assertOutput("stderr", "wave 0\nwave 1\nwave 2\n")]);
    assert.deepStrictEqual(frames.slice(0, 2).map(frame => frame.name), ["hit", "main"]);
    assert.strictEqual(frames[1].line, lineOf("calls"));
    assert.strictEqual((await scope(frames[0], 0)).damage.value, "7");
    assert.strictEqual((await opened((await scope(frames[0], 1)).ship)).shield.value, "89");
    await client.send("setBreakpoints", {source: {path}, breakpoints: []});
}

async function stepThereAndBack() {
    let frames = await move("next", "step", "remembers");
    assert.strictEqual(await valueOf("ship.shield", frames[0]), "82");
    frames = await move("stepBack", "step", "hurts");
    assert.strictEqual(await valueOf("ship.shield", frames[0]), "89");
    const memoryReference = frames[0].instructionPointerReference;
    const code = await client.send("disassemble", {memoryReference, instructionCount: 1});
    const memory = await client.send("readMemory", {memoryReference, count: 1});
    assert.strictEqual(Buffer.from(memory.body.data, "base64")[0],
                       parseInt(code.body.instructions[0].instructionBytes, 16));
    assert.match((await scope(frames[0], 2)).PC.value, /<main\+/);
}

async function traceFaultToItsCause() {
    await move("continue", "exception", "faults");
    const {dataId} = (await client.send("dataBreakpointInfo", {name: "target"})).body;
    await client.send("setDataBreakpoints", {breakpoints: [{dataId}]});
    await move("reverseContinue", "data breakpoint", "spoils");
    await client.send("setDataBreakpoints", {breakpoints: []});
    await move("continue", "exception", "faults");
    const [, exited] = await Promise.all([client.send("continue", thread),
        client.waitForEvent("exited"), client.waitForEvent("terminated")]);
    assert.strictEqual(exited.body.exitCode, 134);
}

async function main() {
    client.defaultTimeout = 600000;
    await client.start();
    try {
        await stopInInlinedFunction();
        await stepThereAndBack();
        await traceFaultToItsCause();
        console.log("The session is over");
    } finally {
        await client.stop();
    }
}

main();
