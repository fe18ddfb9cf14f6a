import { find, html, say } from "./dom.js";
import { shown, typed } from "./format.js";
import { parsed } from "./state.js";

/** @typedef {d3.ScaleContinuousNumeric<number, number>} Scale From a value to a share of the track. */

const NOTCHES = 400;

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
    const root = find(`#${id}`);
    root.classList.add("slider");
    root.append(label, this.#field, this.#fault, this.#track);

    this.#range.addEventListener("input", () => onChange(this.#slidValue()));
    this.#stop.addEventListener("click", () => onChange(this.#stopAt));
    this.#field.addEventListener("input", () => (this.#editing = true));
    this.#field.addEventListener("change", () => {
      const value = parsed(this.#field.value, limits);
      this.#editing = false;
      this.#complain(value === undefined ? `Type a number from ${shown(limits[0])} to ${shown(limits[1])}.` : "");
      if (value !== undefined) onChange(value);
    });
    this.#field.addEventListener("blur", () => {
      this.#editing = false;
      this.show(this.#value, this.#range.disabled);
    });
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
    this.#value = value;
    const share = Number.isNaN(value) ? 0 : this.scale(value);
    this.#range.valueAsNumber = Math.round(NOTCHES * share);
    this.#range.style.setProperty("--share", String(share));
    this.#range.setAttribute("aria-valuetext", shown(value));
    this.#range.disabled = this.#field.disabled = fixed;
    if (this.#editing) return;
    this.#field.value = Number.isNaN(value) ? "" : typed(value);
    this.#complain("");
  }

  /** @param {number} value */
  showStop(value) {
    this.#stopAt = value;
    this.#track.style.setProperty("--stop", String(this.scale(value)));
    if (!this.#stop.isConnected) this.#track.append(this.#stop);
  }
}
