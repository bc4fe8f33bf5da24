/* One run of the program: the functions of page.h, with JavaScript's types. */

const HOST_KEY_COUNT = 512, LONGEST_NAME = 32;

/* The C library calls on its system only to report a failed assertion or a lack of memory. */
const NO_SYSTEM = new Proxy({}, {
    get: () => () => {
        throw new Error("the emulator has failed");
    },
});

export class Emulator {
    /** @param {WebAssembly.Module} core @param {Uint8Array} bundle @param {Uint8Array} saves */
    static async start(core, bundle, saves) {
        const instance = await WebAssembly.instantiate(core, {wasi_snapshot_preview1: NO_SYSTEM});
        return new Emulator(instance.exports, bundle, saves);
    }

    /** @param {WebAssembly.Exports} exports @param {Uint8Array} bundle @param {Uint8Array} saves */
    constructor(exports, bundle, saves) {
        this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.core = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
        this.core._initialize();
        this.page = this.core.page_open(this.put(bundle), bundle.length,
                                        this.put(saves), saves.length);
        const problem = this.text(this.core.page_problem(this.page));
        if (problem)
            throw new Error(problem);
        this.warning = this.text(this.core.page_warning(this.page));
        this.width = this.core.page_width(this.page);
        this.height = this.core.page_height();
        this.shape = this.core.page_shape(this.page);
        this.fieldsPerSecond = this.core.page_fields_per_second(this.page);
        this.sampleRate = this.core.page_sample_rate();
        this.isCoco3 = Boolean(this.core.page_is_coco3(this.page));
        this.usualArtifacts = this.core.page_artifacts(this.page);
        this.name = this.core.page_allocate(LONGEST_NAME + 1);
        /** @type {Map<string, number>} */
        this.keyNumbers = new Map();
    }

    /** @param {Uint8Array} bytes */
    put(bytes) {
        const address = this.core.page_allocate(bytes.length);
        new Uint8Array(this.memory.buffer).set(bytes, address);
        return address;
    }

    /* NULL gives "". */
    /** @param {number} address */
    text(address) {
        if (!address)
            return "";
        const bytes = new Uint8Array(this.memory.buffer, address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** Rows of keys and their meaning. */
    help() {
        const rows = [];
        for (let row; (row = this.text(this.core.page_help(this.page, rows.length)));)
            rows.push(row.split("\t"));
        return rows;
    }

    /** @param {number} side @param {number} artifacts */
    choose(side, artifacts) {
        this.core.page_set_side(this.page, side);
        this.core.page_set_artifacts(this.page, artifacts);
    }

    /**
     * Returns whether the key means anything.
     * @param {string} key tells it from all others
     * @param {string} name @param {number} character that it types, or 0
     */
    press(key, name, character = 0) {
        if (!this.keyNumbers.has(key))
            this.keyNumbers.set(key, this.keyNumbers.size % HOST_KEY_COUNT);
        const room = new Uint8Array(this.memory.buffer, this.name, LONGEST_NAME + 1).fill(0);
        new TextEncoder().encodeInto(name, room.subarray(0, LONGEST_NAME));
        const number = Number(this.keyNumbers.get(key));
        return Boolean(this.core.page_press(this.page, number, this.name, character));
    }

    /** @param {string} key */
    release(key) {
        if (this.keyNumbers.has(key))
            this.core.page_release(this.page, Number(this.keyNumbers.get(key)));
    }

    releaseAll() {
        for (const key of this.keyNumbers.keys())
            this.release(key);
        this.click(false);
    }

    /** @param {number} x @param {number} y */
    point(x, y) {
        this.core.page_point(this.page, x, y);
    }

    /** @param {boolean} isDown */
    click(isDown) {
        this.core.page_click(this.page, Number(isDown));
    }

    /** @param {number} index @param {readonly number[]} axes @param {number} buttons */
    setPad(index, axes, buttons) {
        this.core.page_set_pad(this.page, index, axes[0] || 0, axes[1] || 0, buttons);
    }

    runField() {
        this.core.page_run_field(this.page);
    }

    ending() {
        return this.text(this.core.page_ending(this.page));
    }

    takeDebugText() {
        return this.text(this.core.page_take_debug_text(this.page));
    }

    /** Null if it has not changed. */
    picture() {
        const address = this.core.page_paint(this.page);
        if (!address)
            return null;
        const size = 4 * this.width * this.height;
        return new ImageData(new Uint8ClampedArray(this.memory.buffer, address, size), this.width);
    }

    /** @param {number} queued */
    samples(queued) {
        const count = this.core.page_make_samples(this.page, queued);
        return new Int16Array(this.memory.buffer, this.core.page_samples(this.page), count);
    }

    /* Null if there is nothing to keep yet. */
    /** @param {boolean} isUrgent */
    newSaves(isUrgent) {
        const size = this.core.page_make_saves(this.page, Number(isUrgent));
        if (!size)
            return null;
        return new Uint8Array(this.memory.buffer, this.core.page_saves(this.page), size).slice();
    }
}
