/* A stick, buttons and a keyboard for a touch screen. They press what a real keyboard would. */
import {addElement, element} from "./elements.js";
import {Game} from "./game.js"; // eslint-disable-line no-unused-vars

const CHARACTER_ROWS = ["1234567890:-", "QWERTYUIOP@", "ASDFGHJKL;", "ZXCVBNM,./"];
const LAST_ROW = {
    Shift: "ShiftLeft", Break: "Escape", Clear: "Home", Space: "Space", "\u2190": "Backspace",
    Enter: "Enter",
};
const COCO3_ROW = {Ctrl: "Tab", Alt: "End", F1: "PageUp", F2: "PageDown"};

/* In radii of the stick: where it starts to count, and how far its knob goes. */
const DEAD_ZONE = 0.2, KNOB_TRAVEL = 0.5;

/* A direction counts within 60 degrees, which makes the diagonals narrower than the rest. */
const LEAST_COSINE = 0.5;
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/** @param {string[][]} keys each one's label and name */
function addRow(keys) {
    const row = addElement(element("keyboard"), "div");
    for (const [label, name] of keys)
        addElement(row, "button", label).dataset.key = name;
}

/**
 * Follows a finger from where it lands on the target, to wherever it is lifted.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent) => void} hold @param {() => void} lift
 */
function follow(target, hold, lift) {
    target.addEventListener("pointerdown", event => {
        target.setPointerCapture(event.pointerId);
        hold(event);
    });
    target.addEventListener("pointermove", event => {
        if (target.hasPointerCapture(event.pointerId))
            hold(event);
    });
    target.addEventListener("pointerup", lift);
    target.addEventListener("pointercancel", lift);
    target.addEventListener("contextmenu", event => event.preventDefault());
}

/** @param {Game} game @param {HTMLElement} button @param {string} key */
function listenToButton(game, button, key) {
    button.tabIndex = -1;
    follow(button, event => {
        if (event.type !== "pointerdown")
            return;
        button.classList.add("held");
        game.emulator.press(key, String(button.dataset.key));
        game.goOn(button.dataset.key === "Enter");
    }, () => {
        button.classList.remove("held");
        game.emulator.release(key);
    });
}

/** @param {Game} game */
function listenToStick(game) {
    const stick = element("stick"), held = new Set();
    /* In radii. */
    /** @param {number} x @param {number} y */
    const push = (x, y) => {
        const reach = Math.hypot(x, y);
        for (const [name, [across, down]] of Object.entries(ARROWS)) {
            const counts = reach > DEAD_ZONE && x * across + y * down > LEAST_COSINE * reach;
            if (counts && !held.has(name)) {
                held.add(name);
                game.emulator.press(`stick ${name}`, name);
                game.goOn(false);
            } else if (!counts && held.delete(name)) {
                game.emulator.release(`stick ${name}`);
            }
        }
        const scale = stick.clientWidth / 2 * Math.min(1, KNOB_TRAVEL / reach);
        element("knob").style.transform = `translate(${x * scale}px, ${y * scale}px)`;
    };
    follow(stick, event => push(2 * event.offsetX / stick.clientWidth - 1,
                                2 * event.offsetY / stick.clientHeight - 1), () => push(0, 0));
}

/** @param {Game} game */
export function listenToTouch(game) {
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerup", event => {
        if (event.pointerType === "touch")
            document.body.classList.add("touch");
    });
    for (const row of CHARACTER_ROWS)
        addRow(Array.from(row, character => [character, character]));
    addRow(Object.entries({...LAST_ROW, ...game.emulator.isCoco3 && COCO3_ROW}));
    document.querySelectorAll("[data-key]").forEach((button, index) =>
        listenToButton(game, /** @type {HTMLElement} */ (button), `button ${index}`));
    listenToStick(game);
}
