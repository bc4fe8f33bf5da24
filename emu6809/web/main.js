/* Starts the game, and joins it to the browser's events. */
import {element, unpackElement} from "./elements.js";
import {Game} from "./game.js";
import {listenToKeys, listenToMouse, padReader} from "./input.js";
import {setUpTools} from "./tools.js";
import {listenToTouch} from "./touch.js";

/** @param {unknown} error */
function showFailure(error) {
    const reason = error instanceof Error ? error.message : String(error);
    element("state").textContent = `The game cannot run: ${reason}.`;
    console.error(error);
}

/** @param {Game} game */
function runFrames(game) {
    const readPads = padReader(game);
    /** @param {number} time */
    const frame = time => {
        try {
            readPads();
            game.advance(time);
            requestAnimationFrame(frame);
        } catch (error) {
            showFailure(error);
        }
    };
    requestAnimationFrame(frame);
}

async function main() {
    if (!window.WebAssembly || !window.DecompressionStream)
        throw new Error("it needs a newer browser, with WebAssembly switched on");
    const core = await WebAssembly.compile(await unpackElement("core"));
    const game = await Game.start(core, await unpackElement("program"));
    document.body.classList.toggle("coco3", game.emulator.isCoco3);
    listenToKeys(game);
    listenToMouse(game);
    listenToTouch(game);
    setUpTools(game);
    for (const type of ["keydown", "pointerdown", "pointerup"])
        addEventListener(type, () => game.speaker.wake(game.emulator.sampleRate));
    document.addEventListener("visibilitychange", () => document.hidden && game.pause(true));
    addEventListener("pagehide", () => game.save(true));
    for (const type of ["storage", "pageshow"])
        addEventListener(type, () => game.heedOtherTabs());
    runFrames(game);
}

main().catch(showFailure);
