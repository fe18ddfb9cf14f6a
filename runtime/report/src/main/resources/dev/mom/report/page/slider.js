import { find, html, say } from "./dom.js";
import { inField, shown, typed } from "./format.js";
import { parsed } from "./state.js";

/** @typedef {d3.ScaleContinuousNumeric<number, number>} Scale From a value to a share of the track. */

const NOTCHES = 400;

/** A finger that has moved so many pixels has shown whether it slides or scrolls. */
const TOUCH_SLOP = 8;

/**
 * @param {string} text
 * @param {[number, number]} limits
 */
function refusal(text, [least, most]) {
  const comma = text.includes(",") ? ", with a point and no comma" : "";
  return `“${text}” was not used. Type a number from ${shown(least)} to ${shown(most)}${comma}.`;
}

/** A slider with a field that takes a typed value, which may lie beyond the slider's ends. */
export class Slider {
  #range = html("input", { type: "range", min: 0, max: NOTCHES });
  #field = html("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  #track = html("div", { class: "track" }, this.#range);
  #fault = html("span", { class: "fault", role: "alert" });
  #stop = html("button", { type: "button", class: "stop", "aria-label": "Go to the wall" }, "wall");
  #value = NaN;
  #stopAt = NaN;
  #editing = false;
  /** @type {{x: number, y: number, scrolls: boolean, value?: number} | undefined} A touch that is not yet a slide. */
  #touch;

  /**
   * @param {string} id
   * @param {[string, string]} label its words and its symbol
   * @param {Scale} scale
   * @param {[number, number]} limits
   * @param {(value: number) => void} onChange
   */
  constructor(id, [words, symbol], scale, limits, onChange) {
    this.scale = scale.clamp(true);
    this.#field.id = `${id}-field`;
    this.#range.setAttribute("aria-label", `${words} ${symbol}`);
    const label = html("label", { for: this.#field.id }, `${words} `, html("b", {}, symbol));
    const root = find(`#${CSS.escape(id)}`);
    root.classList.add("slider");
    root.append(label, this.#field, this.#fault, this.#track);

    this.#range.addEventListener("input", () => {
      if (!this.#touch) return onChange(this.#slidValue());
      this.#touch.value = this.#slidValue();
      this.show(this.#value);
    });
    this.#watchTouches(onChange);
    this.#stop.addEventListener("click", () => onChange(this.#stopAt));
    this.#field.addEventListener("input", () => (this.#editing = true));
    this.#field.addEventListener("change", () => {
      const value = parsed(this.#field.value, limits);
      this.#editing = false;
      this.#complain(value === undefined ? refusal(this.#field.value, limits) : "");
      if (value !== undefined) onChange(value);
    });
    this.#field.addEventListener("blur", () => {
      this.#editing = false;
      this.show(this.#value, this.#range.disabled);
    });
  }

  /**
   * Browsers move the thumb as soon as a finger lands on the track. That counts only once the
   * finger has tapped or gone sideways, so that scrolling from the track changes nothing.
   *
   * @param {(value: number) => void} onChange
   */
  #watchTouches(onChange) {
    /** @param {"touchstart" | "touchmove"} type @param {(finger: Touch) => void} act */
    const on = (type, act) => this.#range.addEventListener(type, (event) => act(event.touches[0]), { passive: true });
    const accept = () => {
      const touch = this.#touch;
      this.#touch = undefined;
      if (touch?.value !== undefined && !touch.scrolls) onChange(touch.value);
    };
    on("touchstart", ({ clientX, clientY }) => (this.#touch = { x: clientX, y: clientY, scrolls: false }));
    on("touchmove", ({ clientX, clientY }) => {
      if (!this.#touch || this.#touch.scrolls) return;
      const [across, down] = [Math.abs(clientX - this.#touch.x), Math.abs(clientY - this.#touch.y)];
      if (across > Math.max(down, TOUCH_SLOP)) accept();
      else this.#touch.scrolls = down > TOUCH_SLOP;
    });
    this.#range.addEventListener("pointercancel", () => this.#touch && (this.#touch.scrolls = true));
    // Firefox moves the thumb once more, just after this event.
    this.#range.addEventListener("touchend", () => setTimeout(accept));
    this.#range.addEventListener("touchcancel", () => (this.#touch = undefined));
  }

  /** The notch nearest the stop stands for the stop itself. */
  #slidValue() {
    const notch = this.#range.valueAsNumber;
    const atStop = notch > 0 && notch === Math.round(NOTCHES * this.scale(this.#stopAt));
    return atStop ? this.#stopAt : Number(typed(this.scale.invert(notch / NOTCHES)));
  }

  /** @param {string} message */
  #complain(message) {
    say(this.#fault, message);
    this.#field.setAttribute("aria-invalid", String(message !== ""));
  }

  /**
   * @param {number} value NaN where there is none to show
   * @param {boolean} fixed
   */
  show(value, fixed = false) {
    if (!Object.is(value, this.#value)) this.#complain("");
    this.#value = value;
    const share = Number.isNaN(value) ? 0 : this.scale(value);
    this.#range.valueAsNumber = Math.round(NOTCHES * share);
    this.#range.style.setProperty("--share", String(share));
    this.#range.setAttribute("aria-valuetext", shown(value));
    this.#range.disabled = this.#field.disabled = fixed;
    if (this.#editing) return;
    this.#field.value = Number.isNaN(value) ? "" : inField(value);
  }

  /** @param {number} value */
  showStop(value) {
    this.#stopAt = value;
    this.#track.style.setProperty("--stop", String(this.scale(value)));
    if (!this.#stop.isConnected) this.#track.append(this.#stop);
  }
}
