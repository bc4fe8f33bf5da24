/* What the program saves, kept by the browser under the page's own path. A browser may refuse, and
 * the saves then last as long as the page is open. */
import {fromBase64, toBase64} from "./elements.js";

export class SaveStore {
    constructor() {
        this.key = "cc6809:" + location.pathname.replace(/\/index\.html$/, "/");
        this.saves = new Uint8Array();
        try {
            this.saves = fromBase64(localStorage.getItem(this.key) || "");
        } catch (refusal) {
            console.warn("No saved games can be read:", refusal);
        }
    }

    /* Returns what the player should be told, or "". */
    /** @param {Uint8Array} saves */
    keep(saves) {
        this.saves = saves;
        try {
            if (saves.length)
                localStorage.setItem(this.key, toBase64(saves));
            else
                localStorage.removeItem(this.key);
            return "";
        } catch (refusal) {
            const isFull = refusal instanceof DOMException && refusal.name === "QuotaExceededError";
            return `The browser's storage is ${isFull ? "full" : "closed to this page"}, so ` +
                   "what you save now will be lost when you leave.";
        }
    }
}
