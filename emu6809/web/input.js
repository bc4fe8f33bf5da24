/* The keyboard, the mouse and game pads. What a key means is left to play/hands.c. */
import {element} from "./elements.js";
import {Game} from "./game.js"; // eslint-disable-line no-unused-vars

const PAD_COUNT = 2;

/* Ctrl fires, but with these it is still the browser's. */
const BROWSERS_OWN = ["r", "l", "+", "=", "-", "0"];

/** @param {KeyboardEvent} event */
function keyName(event) {
    const letter = /^Key(.)$/.exec(event.code);
    const isRight = event.location === KeyboardEvent.DOM_KEY_LOCATION_RIGHT;
    if (event.key === " ")
        return "Space";
    if (event.key === "AltGraph")
        return "AltRight";
    if (["Control", "Alt", "Shift"].includes(event.key))
        return event.key + (isRight ? "Right" : "Left");
    /* In another alphabet, or with a Mac's Option, a letter goes by its place. */
    return letter && !/^[!-~]$/.test(event.key) ? letter[1] : event.key;
}

/** @param {Game} game @param {KeyboardEvent} event */
function isForGame(game, event) {
    const isOnTool = event.target instanceof Element && event.target.closest("nav");
    if (event.metaKey || document.querySelector("dialog[open]"))
        return false;
    if (event.ctrlKey && BROWSERS_OWN.includes(event.key))
        return false;
    if (event.key === "Tab")
        return game.emulator.isCoco3 && !event.shiftKey && !isOnTool;
    return !isOnTool || ![" ", "Enter"].includes(event.key);
}

/** @param {Game} game */
export function listenToKeys(game) {
    const taken = new Set();
    addEventListener("keydown", event => {
        if (!isForGame(game, event))
            return;
        const character = event.key.length === 1 ? event.key.charCodeAt(0) : 0;
        if (!event.repeat && game.emulator.press(event.code, keyName(event), character)) {
            taken.add(event.code);
            if (!event.altKey || !game.isPaused) /* not Alt on its way to Tab */
                game.goOn(event.key === "Enter");
        }
        if (taken.has(event.code))
            event.preventDefault();
    });
    addEventListener("keyup", event => {
        game.emulator.release(event.code);
        if (taken.delete(event.code))
            event.preventDefault();
    });
    addEventListener("blur", () => game.emulator.releaseAll());
}

/** @param {Game} game */
export function listenToMouse(game) {
    const screen = element("screen");
    /** @param {PointerEvent} event */
    const point = event => game.emulator.point(event.offsetX / screen.clientWidth,
                                               event.offsetY / screen.clientHeight);
    screen.addEventListener("pointermove", point);
    screen.addEventListener("pointerleave", () => game.emulator.point(0.5, 0.5));
    screen.addEventListener("pointerdown", event => {
        if (game.isPaused || game.ending())
            return game.goOn(true);
        if (!document.hasFocus()) /* this click only gives the page the keyboard */
            return;
        screen.setPointerCapture(event.pointerId);
        point(event);
        game.emulator.click(event.button === 0);
    });
    for (const type of ["pointerup", "pointercancel"])
        screen.addEventListener(type, () => game.emulator.click(false));
}

/** A page that is not from a secure host, or is in a frame, may be given none. */
function connectedPads() {
    try {
        return Array.from(navigator.getGamepads()).filter(pad => pad);
    } catch (refusal) {
        return [];
    }
}

/* Returns a function that reads them, for each frame. */
/** @param {Game} game */
export function padReader(game) {
    const before = Array(PAD_COUNT).fill(0);
    return () => {
        const pads = connectedPads();
        for (let index = 0; index < PAD_COUNT; index++) {
            const pad = pads[index] || {axes: [], buttons: []};
            let buttons = 0;
            pad.buttons.forEach((button, bit) => buttons |= Number(button.pressed) << bit);
            game.emulator.setPad(index, pad.axes, buttons);
            if (buttons & ~before[index] && !document.querySelector("dialog[open]")) {
                game.speaker.wake(game.emulator.sampleRate);
                game.goOn(true);
            }
            before[index] = buttons;
        }
    };
}
