/* What the program saves, kept by the browser under the page's own path. A browser may refuse, and
 * the saves then last as long as the page is open. */
import {fromBase64, toBase64} from "./elements.js";

export class SaveStore {
    constructor() {
        this.key = "cc6809:" + location.pathname.replace(/\/index\.html$/, "/");
        this.saves = new Uint8Array();
        this.lastSeen = ""; /* in the browser's storage */
    }

    stored() {
        try {
            return localStorage.getItem(this.key) || "";
        } catch (refusal) {
            console.warn("No saved games can be read:", refusal);
            return this.lastSeen;
        }
    }

    /* Whether another tab has saved since this one looked. */
    isOutdated() {
        return this.stored() !== this.lastSeen;
    }

    latest() {
        if (this.isOutdated()) {
            this.lastSeen = this.stored();
            this.saves = fromBase64(this.lastSeen);
        }
        return this.saves;
    }

    /* Returns what the player should be told, or "". */
    /** @param {Uint8Array} saves */
    keep(saves) {
        const text = toBase64(saves);
        this.saves = saves;
        try {
            if (text)
                localStorage.setItem(this.key, text);
            else
                localStorage.removeItem(this.key);
            this.lastSeen = text;
            return "";
        } catch (refusal) {
            const isFull = refusal instanceof DOMException && refusal.name === "QuotaExceededError";
            return `The browser's storage is ${isFull ? "full" : "closed to this page"}, so ` +
                   "what you save now will be lost when you leave.";
        }
    }
}
