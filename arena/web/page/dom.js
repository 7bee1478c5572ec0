// Builds elements. Text only ever becomes a text node, so no name can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {string | number | boolean | undefined | ((event: any) => unknown)} Property */
/** @typedef {Record<string, Property>} Properties */

/**
 * @param {(Child | Child[])[]} children
 * @returns {(Node | string)[]}
 */
function present(children) {
  return children.flat().flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    return [child instanceof Node ? child : String(child)];
  });
}

/**
 * A function is a listener ("onclick"), "--name" is a style variable, and the rest are attributes.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 * @returns {T}
 */
function furnish(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  return furnish(document.createElement(tag), properties, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, properties = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

/**
 * Replaces the children, and hands the keyboard's focus on to the one with the same data-key.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function refill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) ? focused?.getAttribute("data-key") : null;
  parent.replaceChildren(...present(children));
  const heir = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * A labelled drop-down list.
 * @param {string} name
 * @param {string} label
 * @param {[string | number, string][]} choices each one's value and text
 * @param {string | number} chosen
 * @param {(value: string) => unknown} onChange
 */
export function dropDown(name, label, choices, chosen, onChange) {
  /** @type {HTMLSelectElement} */
  const list = html("select", { name, "data-key": name, onchange: () => onChange(list.value) },
    choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text)));
  return html("label", { class: `field ${name}-field` }, html("span", {}, label), list);
}

/**
 * @param {string} title
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 */
export function card(title, properties, ...children) {
  return html("section", { ...properties, class: `card ${properties.class ?? ""}` },
    html("h2", {}, title), ...children);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => { setTimeout(resolve, milliseconds); });
}
