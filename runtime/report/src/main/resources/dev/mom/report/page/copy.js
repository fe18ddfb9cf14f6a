/** @import {Query} from "./api.js" */

import { ask } from "./api.js";
import { find, say } from "./dom.js";

/**
 * Copies the engine's code for a tuning, and shows it.
 *
 * @param {"mom" | "torch"} language
 * @param {Query} query
 */
export async function copyAs(language, query) {
  const { code, refusal } = /** @type {{code?: string, refusal?: string}} */ (await ask(language, query));
  let heading = "Mom cannot write this for PyTorch";
  if (code) {
    heading = await navigator.clipboard.writeText(code).then(
      () => "Copied to the clipboard",
      () => "Select this, and copy it",
    );
  }
  const dialog = /** @type {HTMLDialogElement} */ (find("#copied"));
  say(find("h2", dialog), heading);
  say(find("pre", dialog), code ?? refusal ?? "");
  dialog.showModal();
}
