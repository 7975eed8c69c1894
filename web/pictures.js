/** @import { Picture } from "./types.js" */
import { byId, make } from "./dom.js";

export const language = () => byId("language", HTMLSelectElement).value;

/** @param {string} id */
const isOn = (id) => byId(id, HTMLInputElement).checked;

/**
 * A key stands for what the picture shows, so the browser fetches only those that changed.
 * @param {Picture} picture
 * @param {number} scale CSS pixels to the millimetre
 * @param {boolean} asPrinted whether the guides and low ink switches apply
 */
export function pictureUrl(picture, scale, asPrinted) {
  const sharpness = Math.min(2, Math.max(1.25, devicePixelRatio));
  const dpi = Math.min(600, Math.ceil((scale * 25.4 * sharpness) / 25) * 25);
  const switches = asPrinted ? ["guides", "low-ink"].filter(isOn) : [];
  return [`pictures/${picture.key}.png?dpi=${dpi}`, ...switches.map((id) => `${id}=1`)].join("&");
}

/**
 * The last picture that arrived for each place on the page.
 * @type {Map<string, string>}
 */
const lastShown = new Map();
const retryMilliseconds = [300, 1000, 3000, 10_000];

/**
 * Until the picture arrives, the one that it replaces stays in view. One that fails, as it may
 * while a file is being saved, is asked for again.
 * @param {HTMLImageElement} image
 * @param {string} place
 */
export function keepInView(image, place) {
  const { src } = image;
  const before = lastShown.get(place);
  if (before && before !== src) image.style.backgroundImage = `url("${before}")`;
  const waits = [...retryMilliseconds];
  image.onload = () => {
    lastShown.set(place, src);
    image.style.backgroundImage = "";
    image.classList.remove("failed");
  };
  image.onerror = () => {
    image.classList.add("failed");
    const wait = waits.shift();
    if (wait) setTimeout(() => image.isConnected && (image.src = src), wait);
  };
  return image;
}

/**
 * @param {Picture} picture
 * @param {string} alt
 * @param {number} scale CSS pixels to the millimetre
 * @param {boolean} asPrinted
 */
export function pictureImage(picture, alt, scale, asPrinted = false) {
  return make("img", {
    className: "printed",
    alt,
    loading: asPrinted ? "lazy" : "eager",
    draggable: false,
    width: Math.round(picture.width * scale),
    height: Math.round(picture.height * scale),
    src: pictureUrl(picture, scale, asPrinted),
  });
}

/**
 * The scale at which a picture fits a square, but never above `most`.
 * @param {Picture} picture
 * @param {number} side in CSS pixels
 * @param {number} most
 */
export function scaleToFit(picture, side, most) {
  return Math.min(most, side / Math.max(picture.width, picture.height));
}
