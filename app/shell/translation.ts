/**
 * Lets React and a browser's page translation share the page. The translator swaps text nodes for
 * `<font>` elements. React still holds the old nodes, so it would throw on removing one, and its
 * changes to one would never show. This puts an element's own children back just before React
 * touches them, and the translator then does them afresh.
 */

/** What the translator has done to the children of each element, oldest first. */
const swaps = new WeakMap<Node, MutationRecord[]>();
/** The element that each swapped-out node belongs in. */
const parents = new WeakMap<Node, Node>();

const isFont = (node: Node): boolean => node.nodeName === 'FONT';

function restore(parent: Node | undefined): void {
  const records = parent && swaps.get(parent);
  if (!records) return;
  swaps.delete(parent);
  // React may since have replaced all of the content.
  if (![...parent.childNodes].some(isFont)) return;
  for (const { addedNodes, removedNodes, previousSibling } of records.reverse()) {
    for (const node of addedNodes) if (node.parentNode === parent) (node as ChildNode).remove();
    if (previousSibling?.parentNode === parent)
      (previousSibling as ChildNode).after(...removedNodes);
    else (parent as Element).prepend(...removedNodes);
  }
}

export function tolerateTranslation(): void {
  const edits = new MutationObserver((records) => {
    for (const { target } of records) restore(parents.get(target));
  });
  new MutationObserver((records) => {
    const translated = new Set(
      records.filter(({ addedNodes }) => [...addedNodes].some(isFont)).map(({ target }) => target),
    );
    for (const record of records) {
      if (!translated.has(record.target)) continue;
      swaps.set(record.target, [...(swaps.get(record.target) ?? []), record]);
      for (const node of record.removedNodes) {
        parents.set(node, record.target);
        edits.observe(node, { characterData: true });
      }
    }
  }).observe(document.body, { childList: true, subtree: true });

  // eslint-disable-next-line @typescript-eslint/unbound-method -- each is called with its `this`
  const { removeChild, insertBefore } = Node.prototype;
  // Where a translator works in some other way, the node may still be missing. That is let pass.
  Node.prototype.removeChild = function <Child extends Node>(child: Child): Child {
    restore(this);
    if (child.parentNode === this) removeChild.call(this, child);
    return child;
  };
  Node.prototype.insertBefore = function <Child extends Node>(
    child: Child,
    next: Node | null,
  ): Child {
    restore(this);
    insertBefore.call(this, child, next?.parentNode === this ? next : null);
    return child;
  };
}
