/* How many fields to run for each of the display's frames, whatever their two rates are. */

/* A page that was held up for longer than this does not catch up. */
const MOST_FIELDS = 6;

/* In fields. Within this, each frame gets the same number, though its clock jitters. */
const SLACK = 0.75;

export class Pace {
    constructor() {
        this.last = NaN;
        this.owed = 0;
    }

    /** After a pause, the next frame only starts the clock. */
    rest() {
        this.last = NaN;
    }

    /** @param {number} time in milliseconds @param {number} fieldsPerSecond */
    fieldsDue(time, fieldsPerSecond) {
        const passed = Math.min((time - this.last) * fieldsPerSecond / 1000 || 0, MOST_FIELDS);
        this.last = time;
        this.owed += passed;
        let fields = Math.round(passed);
        if (!fields || Math.abs(this.owed - fields) > SLACK)
            fields = Math.max(0, Math.round(this.owed));
        this.owed -= fields;
        return fields;
    }
}
