/* The canvas, at the largest size that keeps its pixels even. */
import {element} from "./elements.js";

/* With this many pixels to one of CSS, nobody sees that some dots are a pixel wider. */
const FINE_DISPLAY = 2;

/**
 * How many of the display's pixels high a line is to be.
 * @param {number} most that fit
 */
function lineHeight(most) {
    const whole = Math.floor(most);
    const wastesLittle = whole > 0.92 * most;
    return whole >= 1 && (wastesLittle || devicePixelRatio < FINE_DISPLAY) ? whole : most;
}

export class GameScreen {
    /** @param {number} width @param {number} height @param {number} shape */
    constructor(width, height, shape) {
        this.shape = shape;
        this.canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
        this.canvas.width = width;
        this.canvas.height = height;
        const context = this.canvas.getContext("2d", {alpha: false});
        this.context = /** @type {CanvasRenderingContext2D} */ (context);
        new ResizeObserver(() => this.fit()).observe(element("stage"));
        addEventListener("resize", () => this.fit());
    }

    fit() {
        const stage = element("stage"), room = stage.getBoundingClientRect();
        const shape = this.shape, lines = this.canvas.height;
        const most = Math.min(room.height, room.width / shape) * devicePixelRatio / lines;
        const height = lineHeight(most) * lines / devicePixelRatio, width = height * shape;
        const left = (room.width - width) / 2, top = (room.height - height) / 2;
        Object.assign(this.canvas.style, {
            left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px`,
        });
        stage.style.setProperty("--margin", `${top}px`);
    }

    /** @param {ImageData | null} picture */
    show(picture) {
        if (picture)
            this.context.putImageData(picture, 0, 0);
    }
}
