/* The program as it runs, pauses, ends and starts again. */
import {element} from "./elements.js";
import {Emulator} from "./emulator.js";
import {Pace} from "./pace.js";
import {GameScreen} from "./screen.js";
import {Speaker} from "./speaker.js";
import {SaveStore} from "./storage.js";

const WARNING_MILLISECONDS = 10000;

export class Game {
    /** @param {WebAssembly.Module} core @param {Uint8Array} bundle */
    static async start(core, bundle) {
        const store = new SaveStore();
        const boot = () => Emulator.start(core, bundle, store.latest());
        return new Game(store, boot, await boot());
    }

    /** @param {SaveStore} store @param {() => Promise<Emulator>} boot @param {Emulator} emulator */
    constructor(store, boot, emulator) {
        this.store = store;
        this.boot = boot;
        this.emulator = emulator;
        this.screen = new GameScreen(emulator.width, emulator.height, emulator.shape);
        this.speaker = new Speaker();
        this.pace = new Pace();
        this.isPaused = false;
        this.isOutdated = false;
        this.side = 0;
        this.artifacts = emulator.usualArtifacts;
        this.debugText = "";
        this.warningTimer = 0;
        this.warn(emulator.warning);
    }

    /** @param {string} text */
    warn(text) {
        element("warning").textContent = text;
        clearTimeout(this.warningTimer);
        if (text)
            this.warningTimer = setTimeout(() => this.warn(""), WARNING_MILLISECONDS);
    }

    /* A sentence on why the run is over, or "". */
    ending() {
        return this.isOutdated ? "The game has saved in another tab." : this.emulator.ending();
    }

    /* A run whose disk is out of date must end, or its next save would undo the other tab's. */
    heedOtherTabs() {
        if (!this.store.isOutdated())
            return;
        this.isOutdated = true;
        this.speaker.stop();
        this.pace.rest();
        this.showState();
    }

    showState() {
        const ending = this.ending();
        const hasTouch = document.body.classList.contains("touch");
        let text = "";
        if (ending)
            text = `${ending} ${hasTouch ? "Tap" : "Press Enter"} to start again.`;
        else if (this.isPaused)
            text = `Paused. ${hasTouch ? "Tap" : "Press a key"} to go on.`;
        element("state").textContent = text;
        element("pause").setAttribute("aria-pressed", String(this.isPaused));
    }

    /** @param {boolean} isUrgent */
    save(isUrgent) {
        const saves = this.emulator.newSaves(isUrgent);
        if (!saves)
            return;
        this.heedOtherTabs();
        if (!this.isOutdated)
            this.warn(this.store.keep(saves));
    }

    halt() {
        this.speaker.stop();
        this.pace.rest();
        this.save(true);
    }

    /** @param {boolean} isPaused */
    pause(isPaused) {
        if (isPaused === this.isPaused)
            return;
        this.isPaused = isPaused;
        this.halt();
        this.showState();
    }

    /** @param {number} side @param {number} artifacts */
    choose(side, artifacts) {
        this.side = side;
        this.artifacts = artifacts;
        this.emulator.choose(side, artifacts);
    }

    async restart(erasesSaves = false) {
        this.isPaused = true;
        this.halt();
        if (erasesSaves)
            this.store.keep(new Uint8Array());
        this.emulator = await this.boot();
        this.choose(this.side, this.artifacts);
        this.isPaused = this.isOutdated = false;
        this.showState();
    }

    /* The player has pressed something. */
    /** @param {boolean} mayRestart */
    goOn(mayRestart) {
        if (!this.ending())
            this.pause(false);
        else if (mayRestart)
            this.restart();
    }

    logDebugLines() {
        const lines = (this.debugText + this.emulator.takeDebugText()).split("\n");
        this.debugText = lines.pop() || "";
        for (const line of lines)
            console.log(line);
    }

    /* For each frame of the display. */
    /** @param {number} time */
    advance(time) {
        const emulator = this.emulator;
        if (this.isPaused || this.ending())
            return;
        const fields = this.pace.fieldsDue(time, emulator.fieldsPerSecond);
        if (!fields)
            return;
        for (let field = 0; field < fields && !emulator.ending(); field++) {
            emulator.runField();
            this.speaker.play(emulator);
        }
        this.screen.show(emulator.picture());
        this.logDebugLines();
        this.save(false);
        if (emulator.ending()) {
            this.halt();
            this.showState();
        }
    }
}
