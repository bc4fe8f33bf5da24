/* Runs before a page's own script. It takes the place of the display, so that a test says when each
 * frame comes, and it gives the test what it needs to look at the page. */
/* exported runFrames, differingPixels, started, makeSound, middleOf */

/** @type {FrameRequestCallback} */
let nextFrame;
let frameTime = 0;

const started = new Promise(resolve => {
    window.requestAnimationFrame = callback => {
        nextFrame = callback;
        resolve(true);
        return 0;
    };
}).then(() => nextFrame(frameTime));

/** @param {number} count @param {number} rate */
function runFrames(count, rate) {
    for (let frame = 0; frame < count; frame++)
        nextFrame(frameTime += 1000 / rate);
}

/** @param {HTMLCanvasElement | HTMLImageElement} picture @param {number} height */
function pixelsOf(picture, height) {
    const width = picture.width;
    const canvas = Object.assign(document.createElement("canvas"), {width, height});
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.imageSmoothingEnabled = false;
    context.drawImage(picture, 0, 0, width, height);
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
}

/* Between the page's screen and a PNG. */
/** @param {string} base64 */
async function differingPixels(base64) {
    const image = Object.assign(new Image(), {src: `data:image/png;base64,${base64}`});
    await image.decode();
    const wanted = pixelsOf(image, image.height);
    const shown = pixelsOf(document.getElementsByTagName("canvas")[0], image.height);
    return wanted.filter((pixel, index) => pixel !== shown[index]).length +
           Math.abs(wanted.length - shown.length);
}

/** @param {string} selector */
function middleOf(selector) {
    const box = /** @type {Element} */ (document.querySelector(selector)).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Gives the page a sound device that keeps the frames' time, and can then be listened to. */
function makeSound() {
    const device = new OfflineAudioContext(1, 2 * 44100, 44100);
    Object.defineProperties(device, {
        state: {value: "running"},
        currentTime: {get: () => frameTime / 1000},
    });
    Object.assign(window, {AudioContext: new Proxy(AudioContext, {construct: () => device})});
    return async () => Array.from((await device.startRendering()).getChannelData(0));
}
