/* Each field's sound is a buffer, which starts on the very sample at which the last one ends. */
import {Emulator} from "./emulator.js"; // eslint-disable-line no-unused-vars

const FULL_SCALE = 0x8000, FADE_SECONDS = 0.006;

/* With fewer samples than this in the queue, the next buffer would come too late. */
const SHORTEST_LEAD = 256;

export class Speaker {
    constructor() {
        /** @type {GainNode | null} */
        this.output = null;
        this.end = 0; /* of the queue, in samples */
        this.isPlaying = false;
        this.isMuted = false;
    }

    /* A browser allows sound only once the player has done something. */
    /** @param {number} rate */
    wake(rate) {
        this.output = this.output || openOutput(rate);
        if (this.output && this.output.context.state !== "running")
            /** @type {AudioContext} */ (this.output.context).resume();
    }

    /** @param {Emulator} emulator */
    play(emulator) {
        const output = this.output;
        if (!output || output.context.state !== "running" || this.isMuted)
            return;
        const context = output.context, rate = context.sampleRate;
        const now = Math.ceil(context.currentTime * rate) + SHORTEST_LEAD;
        const queued = this.isPlaying ? Math.max(0, this.end - now) : -1;
        const samples = emulator.samples(queued);
        if (!samples.length)
            return;
        const start = queued > 0 ? this.end : now;
        this.end = start + samples.length;
        if (!this.isPlaying) /* all but the last field of that is silence */
            output.gain.setTargetAtTime(1, this.end / rate - 1 / emulator.fieldsPerSecond,
                                        FADE_SECONDS);
        this.isPlaying = true;
        const source = context.createBufferSource();
        source.buffer = bufferOf(context, samples);
        source.connect(output);
        source.start(start / rate);
    }

    /** Fades out, since a wave that is cut off clicks. */
    stop() {
        if (this.output && this.isPlaying) {
            const now = this.output.context.currentTime;
            this.output.gain.cancelScheduledValues(now).setTargetAtTime(0, now, FADE_SECONDS);
        }
        this.isPlaying = false;
    }
}

/* Returns null if the browser has no sound to give, and the game then goes on without. */
/** @param {number} rate */
function openOutput(rate) {
    try {
        const context = new AudioContext({sampleRate: rate}), output = context.createGain();
        output.connect(context.destination);
        return output;
    } catch (refusal) {
        return null;
    }
}

/** @param {BaseAudioContext} context @param {Int16Array} samples */
function bufferOf(context, samples) {
    const buffer = context.createBuffer(1, samples.length, context.sampleRate);
    const channel = buffer.getChannelData(0);
    for (let index = 0; index < samples.length; index++)
        channel[index] = samples[index] / FULL_SCALE;
    return buffer;
}
