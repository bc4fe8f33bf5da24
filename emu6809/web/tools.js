/* The buttons at the top, their keys, and the help. */
import {addElement, element} from "./elements.js";
import {Game} from "./game.js"; // eslint-disable-line no-unused-vars

/** @type {Record<string, string>} */
const HOT_KEYS = {F1: "ask", F6: "pause", F11: "full"};
const OWN_HELP = [["F6", "pause"], ["F11", "full screen"]];

/** @param {string} id @param {() => void} act */
function onClick(id, act) {
    element(id).addEventListener("click", act);
}

/** @param {string} id @param {(isOn: boolean) => void} act */
function onToggle(id, act) {
    onClick(id, () => {
        const isOn = element(id).getAttribute("aria-pressed") !== "true";
        element(id).setAttribute("aria-pressed", String(isOn));
        act(isOn);
    });
}

/** @param {string[][]} rows */
function listKeys(rows) {
    for (const [keys, meaning] of rows) {
        const term = addElement(element("meanings"), "dt");
        for (const key of keys.split(", "))
            addElement(term, "kbd", key);
        addElement(element("meanings"), "dd", meaning);
    }
}

/** @param {Game} game */
function setUpHelp(game) {
    const help = /** @type {HTMLDialogElement} */ (element("help"));
    const side = /** @type {HTMLSelectElement} */ (element("side"));
    const artifacts = /** @type {HTMLSelectElement} */ (element("artifacts"));
    listKeys([...game.emulator.help(), ...OWN_HELP]);
    onClick("ask", () => {
        if (help.open)
            return help.close();
        game.pause(true);
        side.selectedIndex = game.side;
        artifacts.selectedIndex = game.artifacts;
        element("forget").hidden = !game.store.saves.length;
        help.showModal();
    });
    help.addEventListener("change", () => game.choose(side.selectedIndex, artifacts.selectedIndex));
    help.addEventListener("close", () => game.pause(false));
    onClick("restart", () => game.restart().then(() => help.close()));
    onClick("forget", () => {
        if (confirm("Erase all that this game has saved, and start it again?"))
            game.restart(true).then(() => help.close());
    });
}

function toggleFullScreen() {
    if (document.fullscreenElement)
        document.exitFullscreen();
    else
        document.documentElement.requestFullscreen().catch(console.warn);
}

/** @param {Game} game */
export function setUpTools(game) {
    setUpHelp(game);
    onToggle("keys", isOn => document.body.classList.toggle("typing", isOn));
    onToggle("pause", isOn => game.pause(isOn));
    onToggle("mute", isOn => {
        game.speaker.isMuted = isOn;
        game.speaker.stop();
    });
    onClick("full", toggleFullScreen);
    element("full").hidden = !document.fullscreenEnabled;
    addEventListener("keydown", event => {
        if (!(event.key in HOT_KEYS) || element(HOT_KEYS[event.key]).hidden)
            return;
        event.preventDefault();
        if (!event.repeat)
            element(HOT_KEYS[event.key]).click();
    });
    /* A tool that is clicked leaves the keyboard to the game. */
    document.querySelectorAll("nav button").forEach(tool =>
        tool.addEventListener("mousedown", event => {
            event.preventDefault();
            window.focus();
        }));
}
