// Builds elements without ever parsing markup, so that a name is always text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | null | undefined | false>} Attributes */

const SVG_TAGS = new Set(["svg", "path", "rect"]);

/**
 * @param {string} tag with any classes, as in `td.number`
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = SVG_TAGS.has(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length > 0) element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (value || value === 0 || value === "") element.setAttribute(key, String(value));
  }
  element.append(...nodes(children));
  return /** @type {HTMLElement} */ (element);
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));
}

/**
 * Makes these the parent's children by changing only what differs, so that focus and selection outlast an update.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function show(parent, ...children) {
  const wanted = nodes(children);
  const present = [...parent.childNodes];
  for (const extra of present.slice(wanted.length)) extra.remove();
  for (const [i, node] of wanted.entries()) {
    const old = present[i];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) continue;
    else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) old.setAttribute(name, value);
      show(old, [...node.childNodes]);
    } else old.replaceWith(node);
  }
}

/**
 * The address of a page, which can be shared.
 * @param {string} path
 * @param {Record<string, string | number | null>} changes an empty one is left out
 * @param {URLSearchParams} [kept]
 */
export function link(path, changes = {}, kept = undefined) {
  const params = new URLSearchParams(kept);
  for (const [key, value] of Object.entries(changes)) {
    if (value) params.set(key, String(value));
    else params.delete(key);
  }
  return `#/${path}${params.size > 0 ? `?${params}` : ""}`;
}
