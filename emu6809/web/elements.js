/* The parts of page.html, and the data that lie in it. */

/** @param {string} id */
export function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {HTMLElement} parent @param {string} tag @param {string} text */
export function addElement(parent, tag, text = "") {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = text;
    return child;
}

/** @param {string} text */
export function fromBase64(text) {
    return Uint8Array.from(atob(text), character => character.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
    return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}

/** @param {string} id */
export async function unpackElement(id) {
    const packed = fromBase64(element(id).textContent || "");
    const stream = new Response(packed).body;
    const unpacked = stream && stream.pipeThrough(new window.DecompressionStream("deflate"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
