// Building and updating the page. Players' words enter it only as text nodes and attribute values.
// All the scripts keep to ES2017, for the browsers in TVs.

/** @typedef {Node | string | false | undefined} Child A part that is false or empty is left out. */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes One that is undefined is left out. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {(string | false | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @template {Element} T @param {T} node @param {Attributes} attributes */
export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  return node;
}

/** @param {string} tag @param {string} className @param {Child[]} children */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...present(children));
  return node;
}

/** @param {string} tag @param {Attributes} attributes @param {Node[]} children */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.append(...children);
  return withAttributes(node, attributes);
}

// keyed marks a node that must only ever be updated from another with the same key.
/** @template {Element} T @param {string | number} key @param {T} node */
export const keyed = (key, node) => withAttributes(node, { "data-key": key });

// picture makes a drawing one thing to a screen reader, with a label.
/** @param {Element} node @param {string} label */
export const picture = (node, label) => withAttributes(node, { role: "img", "aria-label": label });

// decoration hides from a screen reader what the words beside it already say.
/** @param {Element} node */
export const decoration = (node) => withAttributes(node, { "aria-hidden": true });

// A name in a right-to-left script must not reorder the words around it.
/** @param {string} text */
export const isolated = (text) => text && element("bdi", "", text);

/** @template T @param {number} count @param {(i: number) => T} make */
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

// update gives a parent new children, and keeps each old node that has a counterpart. So the
// focus, the scrolling, half-typed text and a screen reader's place all outlast a change.
/** @param {Element} parent @param {Child[]} children */
export function update(parent, children) {
  const fresh = Array.from(element("div", "", ...children).childNodes);
  const unused = Array.from(parent.childNodes);
  const wanted = fresh.map((node) => {
    const place = unused.findIndex((old) => identity(old) === identity(node));
    return place < 0 ? node : makeLike(unused.splice(place, 1)[0], node);
  });
  for (const old of unused) old.remove();
  wanted.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] || null);
  });
}

/** @param {Node} node */
const identity = (node) => (node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : "");

/** @param {ChildNode} old @param {Node} fresh */
function makeLike(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    // Whether details are open is the player's choice.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of Array.from(fresh.attributes)) {
    if (old.getAttribute(name) === value) continue;
    // The page's policy allows a style to be set only in this way.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  update(old, Array.from(fresh.childNodes));
  return old;
}
