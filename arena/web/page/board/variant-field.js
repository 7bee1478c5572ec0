// The choice of a variant.

import { html } from "../dom.js";
import { Problem } from "../problem.js";
import { isStaticSite, referee } from "../source/referee.js";
import { filePrefix } from "../source/web-assembly.js";
import { say } from "../text/language.js";
import { variantTitle } from "./game-parts.js";

/** More than a variant file may have, so that the rules refuse a longer one without reading it all. */
const maxFileBytes = 100_000;

/** @param {(variant: string) => void} onChange */
function fileChooser(onChange) {
  const problem = new Problem();
  /** @type {HTMLInputElement} */
  const input = html("input", { type: "file", name: "variant-file", hidden: true, onchange: async () => {
    const [file] = input.files ?? [];
    // The same file may be chosen again, once it has been mended.
    input.value = "";
    const variant = filePrefix + await file.slice(0, maxFileBytes).text();
    problem.clear();
    await referee.position({ variant, fen: "", moves: "" })
      .then(() => onChange(variant), (error) => problem.show(error));
  } });
  const onclick = () => input.click();
  return [html("button", { class: "link", onclick }, say.ownVariant), input, problem.element];
}

/**
 * @param {Variant[]} variants
 * @param {string} chosen which may be a stored variant, or a visitor's own
 * @param {(variant: string) => void} onChange
 */
export function variantField(variants, chosen, onChange) {
  /** @type {HTMLSelectElement} */
  const list = html("select",
    { name: "variant", "data-key": "variant", onchange: () => onChange(list.value) },
    !variants.some(({ name }) => name === chosen) && html("option", { value: chosen, selected: true },
      chosen.startsWith(filePrefix) ? say.fileVariant :
        chosen.startsWith("stored/") ? say.storedVariant(chosen.replace("stored/", "")) : chosen),
    say.families.map((label, family) => {
      const members = variants.filter(({ captures }) => (family === 1) === (captures.length === 0));
      return members.length > 0 && html("optgroup", { label }, members.map((variant) =>
        html("option", { value: variant.name, selected: variant.name === chosen },
          variant.title ? `${variantTitle(variant)} · ${variant.name}` : variant.name)));
    }));
  return html("div", { class: "variant-field wide" },
    html("label", { class: "field" }, html("span", {}, say.variant), list),
    isStaticSite && fileChooser(onChange));
}
